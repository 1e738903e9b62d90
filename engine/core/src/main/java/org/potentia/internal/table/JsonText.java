package org.potentia.internal.table;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.table.Table;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;

/**
 * JSON on Jackson's streaming API. Its object mapper would add about 45 ms to a command's start
 * even with the launcher's class archive, and 160 ms without.
 */
public final class JsonText {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();

  private static final ObjectWriteContext INDENTED =
      new ObjectWriteContext.Base() {
        @Override
        public DefaultPrettyPrinter getPrettyPrinter() {
          return new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
        }
      };

  /** A value that is JSON already, and is written as it is. */
  public record Line(String text) {}

  private JsonText() {}

  /** A document with no line breaks, to be written later as part of another. */
  public static Line line(Object document) {
    var text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
      writeValue(document, json);
    }
    return new Line(text.toString());
  }

  /** Writes a document with no line breaks, as UTF-8. */
  public static void writeLine(Object document, OutputStream out) {
    try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), out)) {
      writeValue(document, json);
    }
  }

  /**
   * Writes nested maps, collections, tables, strings, numbers, booleans, nulls, and bytes in
   * Base64.
   */
  public static void write(Object document, Writer out) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(INDENTED, out)) {
      writeValue(document, json);
    }
    out.write('\n');
    out.flush();
  }

  /**
   * Reads a file that holds an object, as maps, lists, strings, longs, doubles and booleans. Null
   * members are left out.
   *
   * @param skipped members of the outermost object that are not wanted
   */
  public static Map<String, Object> read(Path file, String... skipped) throws IOException {
    try (Reader in = Files.newBufferedReader(file)) {
      return read(in, skipped);
    }
  }

  /** As {@link #read(Path, String...)}. */
  public static Map<String, Object> read(Reader in, String... skipped) throws IOException {
    try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), in)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw new IOException("not a JSON object");
      }
      return readObject(json, List.of(skipped));
    } catch (JacksonException e) {
      throw new IOException(e.getOriginalMessage(), e);
    }
  }

  private static Map<String, Object> readObject(JsonParser json, List<String> skipped) {
    var map = new LinkedHashMap<String, Object>();
    for (String name = json.nextName(); name != null; name = json.nextName()) {
      if (json.nextToken() == JsonToken.VALUE_NULL || skipped.contains(name)) {
        json.skipChildren();
      } else {
        map.put(name, readValue(json));
      }
    }
    return map;
  }

  private static Object readValue(JsonParser json) {
    return switch (json.currentToken()) {
      case START_OBJECT -> readObject(json, List.of());
      case START_ARRAY -> {
        var items = new ArrayList<Object>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
          items.add(readValue(json));
        }
        yield items;
      }
      case VALUE_NUMBER_INT -> json.getLongValue();
      case VALUE_NUMBER_FLOAT -> json.getDoubleValue();
      case VALUE_TRUE, VALUE_FALSE -> json.getBooleanValue();
      case VALUE_NULL -> Double.NaN;
      default -> json.getString();
    };
  }

  private static void writeTable(Table table, JsonGenerator json) {
    var names = table.columns().stream().map(SerializedString::new).toList();
    var texts = new RowTexts(table, _ -> Object::toString);
    json.writeStartArray();
    for (List<@Nullable Object> row : table.rows()) {
      String[] printed = texts.of(row);
      json.writeStartObject();
      for (int i = 0; i < printed.length; i++) {
        json.writeName(names.get(i));
        if (row.get(i) instanceof Double number && Double.isFinite(number)) {
          json.writeNumber(printed[i]);
        } else {
          writeValue(row.get(i), json);
        }
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeValue(@Nullable Object value, JsonGenerator json) {
    switch (value) {
      case null -> json.writeNull();
      case String text -> json.writeString(text);
      case byte[] bytes -> json.writeBinary(bytes);
      case Boolean flag -> json.writeBoolean(flag);
      case Double number when !Double.isFinite(number) -> json.writeNull();
      case Number number -> json.writeNumber(number.toString());
      case Line line -> json.writeRawValue(line.text());
      case Map<?, ?> map -> {
        json.writeStartObject();
        map.forEach((key, item) -> writeValue(item, json.writeName(String.valueOf(key))));
        json.writeEndObject();
      }
      case Table table -> writeTable(table, json);
      case Collection<?> items -> {
        json.writeStartArray();
        items.forEach(item -> writeValue(item, json));
        json.writeEndArray();
      }
      default -> json.writeString(value.toString());
    }
  }
}
