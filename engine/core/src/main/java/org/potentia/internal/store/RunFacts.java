package org.potentia.internal.store;

/** The keys under which {@code run.json} describes its table. */
public final class RunFacts {
  public static final String TABLE_CRC = "table_crc32c";

  public static final String TABLE_REVISION = "table_revision";

  /** Goes up when the same tallies give another table, as when it gains a column. */
  public static final long CURRENT_TABLES = 3;

  /** The key of the variables' columns that hold text, where there are any. */
  public static final String TEXT_COLUMNS = "text_columns";

  /** The key of the model's {@link Task#variablesId}, where it has one. */
  public static final String VARIABLES_ID = "variables_id";

  private RunFacts() {}
}
