package org.potentia.table;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.potentia.internal.table.AlignedText;
import org.potentia.internal.table.CsvText;

class TableTest {
  private static final Table MIXED =
      new Table(
          List.of("setting", "state", "power", "samples"),
          List.of(
              Table.row(null, "007", 0.1 + 0.2, Long.MAX_VALUE / 10),
              Table.row(0.5, "=A1", 0.1 + 0.2, 5L),
              Table.row(0.5, "", 0.25, 5L),
              Table.row("beta(1.5,2)", "1.5", null, 5L),
              Table.row("beta(1.5,2)", "a\n\"b\"", -3.5e-7, null),
              Table.row("1.2.3", "(0, 1)", -3.5e-7, 5L)));

  private static String written(TableFormat format, Table table) throws IOException {
    var text = new StringWriter();
    format.write(table, text);
    return text.toString();
  }

  private static Table read(String csv) throws IOException {
    return CsvText.read(new StringReader(csv), "state"::equals);
  }

  @Test
  void csvReadsBackAsItWasWritten() throws IOException {
    assertEquals(MIXED, read(written(TableFormat.CSV, MIXED) + "\n"));
  }

  @Test
  void aLongTableIsWrittenAndReadInBlocksAsIfWhole() throws IOException {
    int copies = 10_000;
    Table reals =
        new Table(MIXED.columns(), List.of(Table.row(0.5, "\"\n".repeat(200_000), 1.5, 2.5)));
    Table many = Table.concat(Collections.nCopies(copies, MIXED));
    String[] lines = written(TableFormat.CSV, MIXED).split("\n", 2);
    assertEquals(lines[0] + "\n" + lines[1].repeat(copies), written(TableFormat.CSV, many));

    Table table = Table.concat(List.of(reals, many, reals, reals, many));
    Table read = read(written(TableFormat.CSV, table));
    assertEquals(table, read);
    assertArrayEquals(
        table.slice(2, 99).numbers("power"), read.slice(1, 100).slice(1, 98).numbers("power"));
    assertThrows(IOException.class, () -> read(written(TableFormat.CSV, many) + "0.5,a"));
  }

  @Test
  void aRowThatWasCutShortIsRefused() {
    assertThrows(IOException.class, () -> read("state,power\na,0.5\nb"));
  }

  @Test
  void printedIntervalsRoundOutward() throws IOException {
    var table =
        new Table(
            List.of("power", "power_low", "high", "error_bound"),
            List.of(Table.row(0.12345671234, 0.12345671234, 0.12345621234, 1.23112345678e-5)));
    assertEquals(
        List.of("0.123457", "0.123456", "0.123457", "0.0000124"),
        List.of(written(TableFormat.TABLE, table).lines().toList().get(1).split(" +", -1)));
    assertEquals("-0.100001 to 0.300001", AlignedText.interval(-0.1000001, 0.1 + 0.2));
    assertEquals("0.290000 to 0.570000", AlignedText.interval(0.29, 0.57));
  }

  @Test
  void alignedTextPutsNamesLeftAndNumbersRight() throws IOException {
    assertEquals(
        """
        state      power
        007     0.300000
        =A1     0.300000
                    0.25
        1.5
        a\uFFFD"b"    -3.5E-7
        (0, 1)   -3.5E-7
        """,
        written(TableFormat.TABLE, MIXED.select(List.of("state", "power"))));
  }

  @Test
  void shortNumbersOfAnySizeAreNotRounded() throws IOException {
    var random = new SplittableRandom(1);
    for (int i = 0; i < 5000; i++) {
      long digits = random.nextLong(1, (long) Math.pow(10, random.nextInt(1, 12)));
      double number = Double.parseDouble(digits + "e" + random.nextInt(-20, 4));
      String full = Double.toString(number);
      var table = new Table(List.of(""), List.of(Table.row(number)));
      assertEquals(
          full.length() <= 12 ? number : Double.parseDouble(AlignedText.rounded(number)),
          Double.parseDouble(written(TableFormat.TABLE, table).strip()));
    }
  }

  @Test
  void shortAndRoundedNumbersOfOneSizeShareANotation() throws IOException {
    var rows = List.of(Table.row(8e-4), Table.row(5.4375e-4), Table.row(1e-3 / 3));
    assertEquals(
        List.of("0.0008", "0.00054375", "0.000333"),
        written(TableFormat.TABLE, new Table(List.of(""), rows))
            .strip()
            .lines()
            .map(String::strip)
            .toList());
  }

  @Test
  void smallNumbersKeepThreeDigits() {
    var random = new SplittableRandom(2);
    for (int i = 0; i < 5000; i++) {
      double number = (random.nextDouble() - 0.5) * Math.pow(10, -random.nextInt(3, 250));
      BigDecimal exact = new BigDecimal(number).round(new MathContext(3));
      assertEquals(exact.stripTrailingZeros().toString(), AlignedText.rounded(number));
    }
  }

  @Test
  void concatenationPassesOverEmptyParts() {
    List<Table> parts =
        List.of(MIXED.slice(0, 0), MIXED.slice(0, 2), MIXED.slice(2, 2), MIXED.slice(2, 6));
    assertEquals(MIXED, Table.concat(parts));
  }
}
