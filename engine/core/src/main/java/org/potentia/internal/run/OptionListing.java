package org.potentia.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.table.Table;

/** The {@link OptionTable} as data, for programs that make their own keywords from it. */
public final class OptionListing {
  private OptionListing() {}

  public static Table table() {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    OptionTable.MODEL.forEach(option -> rows.add(row("of", option)));
    for (Subcommand command : Subcommand.values()) {
      command.options().forEach(option -> rows.add(row(command.toString(), option)));
    }
    OptionTable.ANY_ROLLOUT.forEach(option -> rows.add(row("rollout", option)));
    return new Table(
        List.of("method", "key", "type", "default", "help", "list", "path", "decides_results"),
        rows);
  }

  private static List<@Nullable Object> row(String method, Option<?, ?> option) {
    Class<?> type = option.type().javaType();
    Object byDefault = option.byDefault();
    return Table.row(
        method,
        option.key(),
        (type.isEnum() ? String.class : type).getSimpleName(),
        byDefault == null || type == Map.class ? null : Option.text(byDefault),
        option.help(),
        option.shape() == Option.Shape.LIST || option.shape() == Option.Shape.REPEATED,
        option.shape() == Option.Shape.PATH,
        option.decidesResults() || method.equals("rollout"));
  }
}
