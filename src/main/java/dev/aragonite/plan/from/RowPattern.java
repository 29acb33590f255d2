package dev.aragonite.plan.from;

import dev.aragonite.tree.Nodes;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A regular expression over rows, whose letters are pattern variables. */
public sealed interface RowPattern {
  /** One row that meets the variable's definition. */
  record Variable(String name) implements RowPattern {
    @Override
    public String toString() {
      return name;
    }
  }

  /** How the parts of a {@link Group} combine. */
  enum Combination {
    SEQUENCE,
    ALTERNATIVES,
    PERMUTATION,
    /** The rows of its one part are matched, but ALL ROWS PER MATCH leaves them out. */
    EXCLUSION
  }

  /** Patterns that are combined. */
  record Group(Combination combination, List<RowPattern> parts) implements RowPattern {
    @Override
    public String toString() {
      return combination + parts.toString();
    }
  }

  /**
   * A pattern that repeats.
   *
   * @param most -1 for no limit
   */
  record Repeat(RowPattern part, int least, int most, boolean reluctant) implements RowPattern {
    @Override
    public String toString() {
      return part + "{" + least + "," + (most < 0 ? "" : most) + (reluctant ? "}?" : "}");
    }
  }

  /** Whether each match has a row of a variable that passes the test. */
  default boolean alwaysMatches(Predicate<String> test) {
    if (this instanceof Group group) {
      return group.combination() == Combination.ALTERNATIVES
          ? group.parts().stream().allMatch(part -> part.alwaysMatches(test))
          : group.parts().stream().anyMatch(part -> part.alwaysMatches(test));
    }
    return this instanceof Repeat repeat
        ? repeat.least() > 0 && repeat.part().alwaysMatches(test)
        : test.test(((Variable) this).name());
  }

  default RowPattern mapVariables(UnaryOperator<String> rename) {
    if (this instanceof Group group) {
      return new Group(
          group.combination(), Nodes.map(group.parts(), part -> part.mapVariables(rename)));
    }
    return this instanceof Repeat repeat
        ? new Repeat(
            repeat.part().mapVariables(rename), repeat.least(), repeat.most(), repeat.reluctant())
        : new Variable(rename.apply(((Variable) this).name()));
  }
}
