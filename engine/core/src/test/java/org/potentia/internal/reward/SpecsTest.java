package org.potentia.internal.reward;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.reward.RewardSampler;
import org.potentia.reward.Rewards;

class SpecsTest {
  private static final Model FOUR = Samples.grid(2, 2);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          uniform                                  | uniform(0,1)
          Uniform ( -0.0 , 1e0 ) ;                 | uniform(0,1)
          uniform_0_1_manual()                     | uniform(0,1)
          bernoulli(25%)                           | bernoulli(0.25)
          beta(1/2, 3)                             | beta(0.5,3)
          TruncatedNormal(0.5,1e-5)                | truncated_normal(0.5,1.0E-5,0,1)
          k-states(1)                              | one_state
          dirichlet                                | dirichlet(1)
          jaynes_prior;∅ = constant(−1)            | jaynes_prior;∅=constant(-1)
          normal;not all equal;same((0, 1), "b")   | normal(0,1);same((0, 1),b);not_all_equal
          smooth(2);x=1,y=2=pareto(1,3)            | smooth(2);"x=1,y=2"=pareto(1,3)
          uniform;"a;""b)"=triangular              | uniform(0,1);"a;""b)"=triangular(0,0.5,1)
          """)
  void readsAndWritesCanonically(String spec, String canonical) throws Exception {
    Rewards rewards = Rewards.parse(spec);
    assertEquals(canonical, rewards.toString());
    assertEquals(rewards, Rewards.parse(canonical));
    assertEquals(rewards, Samples.deserialize(Samples.serialize(rewards)));
  }

  @Test
  void anyNameSurvivesTheSpec() {
    var random = new SplittableRandom(1);
    for (int trial = 0; trial < 3000; trial++) {
      String name = text(random, "a", "∅", " ", ";", "=", ",", "\"", "(", ")", "]", "same", ".csv");
      Rewards rewards =
          Rewards.beta(2, 5).with(name, Rewards.constant(1)).sharing(List.of(name, name));
      assertEquals(rewards, Rewards.parse(rewards.toString()), name);
    }
  }

  @Test
  void anyTextIsReadOrRefused() {
    var random = new SplittableRandom(2);
    int read = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      String spec = "uniform" + text(random, ";", "=", ",", "\"", "(", ")", "1", "same", "normal");
      try {
        Rewards rewards = Rewards.parse(spec);
        assertEquals(rewards, Rewards.parse(rewards.toString()), spec);
        read++;
      } catch (BadInputException refusal) {
        assertEquals(0, String.valueOf(refusal.getMessage()).indexOf("--rewards: "), spec);
      }
    }
    assertTrue(read > 100);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          bernouli(0.5)                             | did you mean 'bernoulli'
          truncnorm(0,1)                            | did you mean 'truncated_normal'
          rewards.txt                               | give a .npy or .csv file
          beta(2)                                   | write beta(a,b)
          beta(2,x)                                 | 'x' is not a finite number
          beta(2,5                                  | brackets
          uniform(1,0)                              | low to be at most high
          uniform(0,1e300)                          | 1e100
          bernoulli(1.5)                            | p from 0 to 1
          pareto(1,2)                               | no variance
          k_states(1.5)                             | a whole k
          k_states(5)                               | only 4 states
          pit=uniform                               | as in 'uniform;pit=uniform'
          uniform;sane(a,b)                         | did you mean 'same'
          uniform;same()                            | names no state
          uniform;(0,1)=dirichlet                   | put it first
          uniform;(0, 11)=normal                    | did you mean '(0, 1)'
          uniform;same((0,0),(0,1));same((0,1),(1,1)) | '(0, 1)' is in two groups
          uniform;(0,0)=normal;same((0,0),(0,1))    | cannot share a draw
          constant(3);not_all_equal                 | always the same
          k_states(4);not_all_equal                 | always the same
          uniform;same(.);not_all_equal             | always the same
          """)
  void namesTheCause(String spec, String cause) {
    assertRefused(() -> Rewards.parse(spec).on(FOUR), "--rewards: ", cause);
  }

  @Test
  void overridesFindCharactersAndLabelsAndTheLaterWins() {
    Model model =
        Model.of(Grid.drawn(List.of("G.G", ".#x"), GridOptions.DEFAULT))
            .withLabels(Map.of("bad", List.of(3, 4)));
    String spec = "constant(0);G=constant(2);bad=constant(-2);(0,2)=constant(1)";
    assertArrayEquals(new double[] {2, 0, 1, -2, -2}, Samples.of(spec, model, 1)[0]);
  }

  @Test
  void smoothNeedsAGrid() {
    assertRefused(() -> Rewards.smooth(2).on(Model.of(FOUR.mdp())), "where states lie");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          uniform                          | true  | true  | true
          uniform;(0,0)=uniform(0,1)       | true  | true  | true
          uniform;not_all_equal            | true  | true  | true
          beta(2,5)                        | true  | true  | false
          triangular(0.1,0.2,0.3)          | true  | true  | true
          jaynes_prior;(0,0)=uniform(-1,2) | true  | false | true
          uniform;(0,0)=uniform(-1,0)      | true  | false | false
          bernoulli(0.2)                   | true  | true  | false
          bernoulli;not_all_equal          | false | false | true
          uniform;same((0,0),(1,1))        | false | false | true
          one_state                        | false | false | false
          smooth(1)                        | false | false | true
          """)
  void knowsItsStructure(String spec, boolean independent, boolean iid, boolean symmetric) {
    RewardSampler sampler = Rewards.parse(spec).on(FOUR);
    assertEquals(
        List.of(independent, iid, symmetric),
        List.of(sampler.isIndependent(), sampler.isIid(), sampler.isSymmetric()));
  }

  private static String text(SplittableRandom random, String... pieces) {
    var text = new StringBuilder();
    random.ints(random.nextInt(7), 0, pieces.length).forEach(i -> text.append(pieces[i]));
    return text.toString();
  }
}
