package example;

import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.model.Mdp;

/** With a choice of two absorbing states, POWER is 2/3 at any discount. */
final class Consumer {
  void main() {
    Mdp fork = Mdp.builder().add("start", "left", "a", 1).add("start", "right", "b", 1).build();
    for (double gamma : new double[] {0.5, 0.99}) {
      double power = Power.of(fork).estimate(Settings.DEFAULT.withGamma(gamma)).number(0, "power");
      IO.println(Math.round(100 * power));
    }
  }
}
