package org.potentia.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.format.Numbers;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.testing.Rows;

class CsvModelTest extends ReaderTest {
  private static final String HEADER = "state,action,next_state,probability\n";
  private static final String CLEAN = HEADER + "a,go,a,0.25\na,go,é,0.75\n";
  private static final List<String> ROWS = List.of("a go {a=0.25, é=0.75}", "é stay {é=1.0}");

  private Model read(String text) {
    return read("m.CSV", text);
  }

  private Model read(byte[] bytes) throws IOException {
    return Models.read(Files.write(folder.resolve("m.CSV"), bytes).toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFF" + CLEAN,
        "state,action,next_state,probability\r\na,go,a,0.25\r\na,go,é,0.75",
        "state,action,next_state,probability\ra,go,a,0.25\ra,go,é,0.75\r",
        "sep=;\nstate;action;next_state;probability\na;go;a;0,25\na;go;é;7,5E-01\n",
        "\"state\";\"action\";\"next_state\";\"p\"\n\"a\";\"go\";\"a\";\"0,25\"\na;go;é;0,75\n",
        "state\taction\tnext_state\tprobability\n\"a\"\tgo\ta\t.25\na\tgo\té\t.75\n",
        "\tstate\taction\tnext_state\tprob\n0\ta\tgo\ta\t.25\n\t\"a\"\tgo\té\t.75\n",
        "state , action, next_state ,probability\n a, \"go\" ,a\u00A0, 1/4\na,go,é, 75 %\n",
        "Probability,Next State,ACTION,State\n25%,a,go,a\n3 / 4,é,go,a\n",
        "My model, \"draft\" 2\n\n,,,\n" + HEADER + ",,,\na,go,a,0.25,,\n\n  \na,go,é,0.75\n\n",
        "\"Rooms\" and doors\n" + CLEAN,
        HEADER + "a,go,a,0.25\n" + HEADER + "a,go,é,0.75\n",
      })
  void readsATableHoweverItWasSaved(String text) {
    assertEquals(ROWS, Rows.of(read(text).mdp()));
  }

  @Test
  void followsTheByteOrderMark() throws IOException {
    assertEquals(ROWS, Rows.of(read(CLEAN.getBytes(UTF_16)).mdp()));
    assertEquals(ROWS, Rows.of(read(("\uFEFF" + CLEAN).getBytes(UTF_16LE)).mdp()));
    assertRefused(() -> read(CLEAN.getBytes(ISO_8859_1)), "m.CSV", "save it as UTF-8");
  }

  @Test
  void withoutProbabilitiesIsDeterministic() {
    Model model = read("state,action,next_state,reward\nb,x,d,5\nb,y,a,0\na,x,c,1\n");
    assertEquals(List.of("b", "a", "d", "c"), model.mdp().stateNames());
    assertTrue(model.mdp().isDeterministic());
    assertEquals(
        List.of(
            "these columns do not enter POWER: 'reward'",
            "states with no rows of their own are absorbing: 'd', 'c'"),
        model.notes());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b,go,a,NaN         | state 'b'
          b,go,a,1e999       | state 'b'
          b,go,a,1/0         | state 'b'
          b,go,a,1f          | state 'b'
          b,go,a,            | state 'b'
          b,go,a,-1          | state 'b'
          b,go,a,0.5         | sum to 0.5
          b,,a,1             | no 'action'
          n/a,go,a,1         | 'n/a' marks a missing value
          b,go,#REF!,1       | '#REF!' marks a missing value
          7,go,NA,1          | 'NA' marks a missing value
          b,go,a,0,5         | 5 fields
          (0, 1),go,(0, 2),1 | quotes
          "b,go,a,1          | quote
          """)
  void namesTheLineOfABadRow(String row, String cause) {
    assertRefused(() -> read(CLEAN + row + "\n"), "m.CSV:4", cause);
  }

  @ParameterizedTest
  @CsvSource({"done, True, False", "Terminated, 1, 0", "terminated, TRUE, ''", "done, 1.0, 0.0"})
  void aStateEnteredEvenOnceUnderTheFlagAbsorbs(String heading, String yes, String no) {
    String text =
        "state,action,next_state,p,FLAG\nb,go,a,1,NO\na,go,b,1,NO\na,run,b,1,YES\na,run,a,0,YES\n";
    assertEquals(
        List.of("b go {b=1.0}", "a go {b=1.0}", "a run {b=1.0}"),
        Rows.of(read(text.replace("FLAG", heading).replace("YES", yes).replace("NO", no)).mdp()));
  }

  @Test
  void otherFlagsEndNothing() {
    String rows = "a,go,b,0,1\nb,go,a,0,0\n";
    assertEquals(
        0, read("state,action,next_state,terminated,done\n" + rows).mdp().absorbingCount());
    assertRefused(() -> read("state,action,next_state,x,terminal\n" + rows), "'terminated'");
    assertRefused(
        () -> read("state,action,next_state,done\na,go,b,maybe\n"), "m.CSV:2", "True or False");
  }

  @Test
  void anIntegerAndItsFloatAreOneName() {
    assertEquals(
        read(HEADER + "0,0,0,0.5\n0,0,100000,0.5\n100000,0,3,1\n").hash(),
        read(HEADER + "0,0,0.0,0.5\n0,0.0,1e+05,0.5\n100000,0,3.00,1\n").hash());
    assertEquals(
        List.of("1.0", "1.5", "01"), read(HEADER + "1.0,a,1.5,1\n1.5,a,01,1\n").mdp().stateNames());
  }

  @Test
  void namesThatOnlyLookLikeFloatsAreNotMerged() {
    String header = "state;action;next_state\n";
    assertEquals(List.of("0", "1"), read(header + "0;a;1,0\n1;a;0E-01\n").mdp().stateNames());
    assertEquals(3, read(header + "0;a;0,0\n0;b;0,1\n").mdp().stateCount());
    assertRefused(() -> read(header + "0;a;0.0\n0;b;0.1\n"), "one name or two");
  }

  @Test
  void namesAColumnThatMayHoldTheProbabilities() {
    assertEquals(ROWS, Rows.of(read(CLEAN.replace("probability", "Transition Prob.")).mdp()));
    assertRefused(
        () -> read(CLEAN.replace("probability", "odds")), "sum to 2", "'odds' is not read");
  }

  @Test
  void namesThatMayOnlyLookMissingAreKept() {
    assertEquals(
        List.of("NA", "EU", "None"),
        read(HEADER + "NA,n/a,EU,1\nEU,go,None,1\n").mdp().stateNames());
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "two words ", "it's ", "\ud83d\ude42"})
  void aHugeFieldIsShortenedInFaultsAndNotes(String piece) {
    String huge = piece.repeat(50_000);
    String fault =
        assertThrows(BadInputException.class, () -> read(CLEAN + "b,go,a," + huge)).getMessage();
    assertTrue(
        fault.length() < 700 && fault.contains("m.CSV:4") && fault.endsWith("1/4 or 25%"), fault);
    assertTrue(UTF_16.newEncoder().canEncode(fault), fault);
    String note = read(HEADER + "a,go," + huge + ",1").notes().getFirst();
    assertTrue(note.length() < 700 && note.startsWith("states with no rows"), note);
  }

  @Test
  void refusesWhatIsNoModel() {
    assertRefused(() -> read("b,go,a,1\n" + CLEAN), "m.CSV:1", "looks like a row");
    assertRefused(() -> read(""), "state,action,next_state");
    assertRefused(() -> read("a,go,b,1\n"), "header");
    assertRefused(() -> read(HEADER), "no states");
    assertRefused(() -> read("state,action,next_state,State\n"), "two columns");
  }

  @Test
  void aPercentageIsTheDecimalThatItNames() {
    assertEquals(0.007, Numbers.parse("0,7%"));
    assertEquals(-0.5, Numbers.parse("\u22121/2"));
  }
}
