package org.potentia.table;

import java.io.IOException;
import java.io.Writer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** JSON on Jackson's streaming writer, which loads far faster than its object mapper. */
public final class JsonText {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  private static final ObjectWriteContext INDENTED =
      new ObjectWriteContext.Base() {
        @Override
        public DefaultPrettyPrinter getPrettyPrinter() {
          return new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
        }
      };

  private JsonText() {}

  /** Writes nested maps, collections, tables, strings, numbers, booleans and nulls. */
  public static void write(Object document, Writer out) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(INDENTED, out)) {
      writeValue(document, json);
    }
    out.write('\n');
    out.flush();
  }

  private static void writeValue(@Nullable Object value, JsonGenerator json) {
    switch (value) {
      case null -> json.writeNull();
      case Boolean flag -> json.writeBoolean(flag);
      case Double number when !Double.isFinite(number) -> json.writeNull();
      case Number number -> json.writeNumber(number.toString());
      case Map<?, ?> map -> {
        json.writeStartObject();
        map.forEach((key, item) -> writeValue(item, json.writeName(String.valueOf(key))));
        json.writeEndObject();
      }
      case Table table -> {
        json.writeStartArray();
        for (List<@Nullable Object> row : table.rows()) {
          json.writeStartObject();
          for (int i = 0; i < row.size(); i++) {
            writeValue(row.get(i), json.writeName(table.columns().get(i)));
          }
          json.writeEndObject();
        }
        json.writeEndArray();
      }
      case Collection<?> items -> {
        json.writeStartArray();
        items.forEach(item -> writeValue(item, json));
        json.writeEndArray();
      }
      default -> json.writeString(value.toString());
    }
  }
}
