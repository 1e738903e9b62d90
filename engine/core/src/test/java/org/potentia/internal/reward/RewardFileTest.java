package org.potentia.internal.reward;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.format.Models;
import org.potentia.model.Model;
import org.potentia.reward.RewardSampler;
import org.potentia.reward.Rewards;
import org.potentia.testing.NpyFiles;

class RewardFileTest {
  private static final double[][] VECTORS = {{0.5, -1, 3}, {0, 1, 2}};

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.5,-1,3\n0,1,2",
        "0,5;-1;3\r\n\r\n0;1;2\r\n",
        "Rewards, 2026\n\npit,home,∅\n-1,0.5,3\n1,0,2",
        "\ufeff∅\tHOME\tPit\n3\t1/2\t-1\n∅\tHOME\tPit\n2\t0\t1",
        ",home,pit,∅\n0,0.5,-1,3\n1,0,1,2",
        "sample,home,pit,∅,Remarks\n1,0.5,-1,3,new\n2,0,1,2"
      })
  void readsSheetsAsPeopleSaveThem(String text) throws IOException {
    assertVectors(sheet(text), model("home", "pit", "∅"));
  }

  @Test
  void numberedStatesMayComeInAnyOrder() throws IOException {
    Model numbered = model("0", "1", "2");
    assertVectors(sheet("2,0,1\n3,0.5,-1\n2,0,1"), numbered);
    assertVectors(sheet(",0,1,2\n0,0.5,-1,3\n1,0,1,2"), numbered);
    Rewards whole = sheet("2,0,1\n0,0,1");
    assertRefused(() -> whole.on(numbered), "could be state numbers or rewards");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          home,pot,∅~1,2,3       | the model has no state 'pot' (did you mean 'pit'?)
          r0,r1,r2~1,2,3         | the model has no state 'r0'
          home,pit~1,2           | :1: no column is headed '∅'
          home,pit,pit~1,2,3     | :1: two columns
          home,pit,∅             | no reward vectors
          1,2~3,4                | :1: the row has 2 rewards but the model has 3 states
          1,2,3~4,5              | :2: column 3 is empty
          1,2,3~4,NaN,6          | :2: 'NaN' is not a finite number
          1,2,3~4,1e300,6        | vector 2 gives 'pit' the reward
          NaN,2,3~4,5,6          | :1: 'NaN' is not a finite number
          0,1,2~2,1,0.5          | :1: this row could be state numbers or rewards
          """)
  void namesTheLineAndTheCause(String text, String cause) throws IOException {
    Rewards rewards = sheet(text.replace('~', '\n'));
    Model model = model("home", "pit", "∅");
    assertRefused(() -> rewards.on(model), "rewards.csv", cause);
  }

  @Test
  void anArrayTravelsWithoutItsFile() throws Exception {
    Model model = model("a", "b", "c");
    Rewards rewards = array(VECTORS);
    String fingerprint = rewards.fingerprint();
    byte[] sent = Samples.serialize(rewards);
    Files.delete(folder.resolve("rewards.npy"));
    Rewards received = Samples.deserialize(sent);
    assertVectors(received, model);
    assertEquals(fingerprint, received.fingerprint());
    assertEquals(rewards, Rewards.parse(received.toString()));
  }

  @Test
  void aChangedFileHasAnotherFingerprint() throws IOException {
    assertNotEquals(sheet("1,2,3").fingerprint(), sheet("1,2,4").fingerprint());
  }

  @Test
  void aFileThatChangesInUseIsRefused() throws IOException {
    Model model = model("a", "b", "c");
    RewardSampler mapped = array(VECTORS).on(model);
    array(new double[][] {{9, 9, 9}});
    assertRefused(() -> Samples.of(mapped, model, 2), "changed while it was in use");

    Rewards read = sheet("1,2,3");
    read.on(model);
    sheet("1,2,30");
    assertRefused(read::fingerprint, "changed while it was in use");
  }

  @Test
  void refusesArraysThatDoNotFit() throws IOException {
    Model two = model("a", "b");
    Rewards transposed = array(VECTORS);
    assertRefused(() -> transposed.on(two), "2 x 3", "transpose");
    Rewards faulty = array(new double[][] {{0, Double.NaN}});
    assertRefused(() -> faulty.on(two), "vector 1 gives 'b' the reward NaN");
    assertRefused(() -> Rewards.parse("absent.npy", folder).on(two), "no such file");
  }

  private static void assertVectors(Rewards rewards, Model model) {
    RewardSampler sampler = rewards.on(model);
    assertEquals(OptionalLong.of(2), sampler.listed());
    assertFalse(sampler.isStratifiable());
    assertArrayEquals(VECTORS, Samples.of(sampler, model, 2));
  }

  private Rewards sheet(String text) throws IOException {
    Files.writeString(folder.resolve("rewards.csv"), text);
    return Rewards.parse("rewards.csv", folder);
  }

  private Rewards array(double[][] rows) throws IOException {
    Path file = folder.resolve("rewards.npy");
    Files.deleteIfExists(file);
    double[] flat = Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray();
    NpyFiles.write(file, flat, rows.length, rows[0].length);
    return Rewards.file(file);
  }

  private Model model(String... states) throws IOException {
    var text = new StringBuilder("state,action,next_state\n");
    for (String state : states) {
      text.append(state + ",stay," + state + "\n");
    }
    return Models.read(Files.writeString(folder.resolve("model.csv"), text).toString());
  }
}
