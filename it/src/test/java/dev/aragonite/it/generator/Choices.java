package dev.aragonite.it.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The decisions that make one query, as a tree with a node for each part of the query. They are
 * drawn at random once and can then be edited and replayed. Zero is always the simplest decision,
 * and any tree makes a well-typed query, so shrinking needs to know nothing of SQL.
 */
final class Choices {
  final List<Integer> picks = new ArrayList<>();
  final List<Choices> parts = new ArrayList<>();

  /** What these decisions made, so that shrinking can put a like part in their place. */
  String kind = "";

  private @Nullable Random random;
  private int nextPick;
  private int nextPart;

  /** Without a source of randomness every new decision is zero. */
  Choices(@Nullable Random random) {
    this.random = random;
  }

  /** The decisions for the next part. */
  Choices part() {
    if (nextPart == parts.size()) {
      parts.add(new Choices(random));
    }
    return parts.get(nextPart++);
  }

  int below(int bound) {
    if (nextPick == picks.size()) {
      picks.add(random == null ? 0 : random.nextInt(bound));
    }
    return picks.get(nextPick++) % bound;
  }

  boolean percent(int chance) {
    return below(100) >= 100 - chance;
  }

  <T> T among(List<T> options) {
    return options.get(below(options.size()));
  }

  String among(String... options) {
    return among(List.of(options));
  }

  /** Starts again from the first decision, and draws no more. */
  void rewind() {
    random = null;
    nextPick = 0;
    nextPart = 0;
    parts.forEach(Choices::rewind);
  }
}
