package dev.ringway.store;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.StressOptions;

/**
 * Has Lincheck run random operations on several threads. Their results must be those of some order
 * on one thread, which the store's own tests compare with a model.
 */
public final class Linearizability {
  private Linearizability() {}

  /** The argument is the number of scenarios of each kind. */
  public static void main(String[] arguments) {
    int scenarios = Integer.parseInt(arguments[0]);
    new ModelCheckingOptions()
        .iterations(scenarios)
        .invocationsPerIteration(100)
        .actorsBefore(1)
        .actorsPerThread(2)
        .actorsAfter(2)
        .addGuarantee(forClasses(Linearizability::isPlumbing).allMethods().ignore())
        .check(StoreOperations.Evicting.class);
    System.out.println(scenarios + " scenarios with eviction pass in chosen interleavings");
    // A resize has too many steps to choose among, so the threads race.
    new StressOptions()
        .iterations(scenarios)
        .invocationsPerIteration(50)
        .actorsBefore(0)
        .actorsPerThread(4)
        .actorsAfter(2)
        .check(StoreOperations.Resizing.class);
    System.out.println(scenarios + " scenarios with a growing index pass on racing threads");
  }

  private static boolean isPlumbing(String className) {
    return className.startsWith("java.nio.") || className.startsWith("com.dynatrace.");
  }
}
