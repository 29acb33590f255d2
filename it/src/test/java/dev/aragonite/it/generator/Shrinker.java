package dev.aragonite.it.generator;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Edits the decisions behind a failing query for as long as a shorter query still fails. */
final class Shrinker {
  private static final int MAXIMUM_ATTEMPTS = 400;

  /** A replay may add decisions, which would be tried in their turn. */
  private static final int MAXIMUM_REPLAYS = 20_000;

  private final Choices root;
  private final Predicate<Query> fails;
  private final Set<String> tried = new HashSet<>();
  private Query shortest;
  private int replays;

  private Shrinker(Choices root, Predicate<Query> fails) {
    this.root = root;
    this.fails = fails;
    this.shortest = replay();
  }

  static Query shrink(Choices root, Predicate<Query> fails) {
    Shrinker shrinker = new Shrinker(root, fails);
    Query before;
    do {
      before = shrinker.shortest;
      shrinker.simplify(root);
    } while (!shrinker.shortest.equals(before));
    return shrinker.shortest;
  }

  private void simplify(Choices node) {
    if (replays > MAXIMUM_REPLAYS) {
      return;
    }
    for (int i = 0; i < node.picks.size(); i++) {
      attempt(node.picks, i, 0);
    }
    for (int i = 0; i < node.parts.size(); i++) {
      if (attempt(node.parts, i, new Choices(null))) {
        continue;
      }
      Choices part = node.parts.get(i);
      for (Choices inner : descendants(part).filter(each -> isLike(each, part)).toList()) {
        if (attempt(node.parts, i, inner)) {
          break;
        }
      }
      simplify(node.parts.get(i));
    }
  }

  private static Stream<Choices> descendants(Choices node) {
    return node.parts.stream().flatMap(part -> Stream.concat(Stream.of(part), descendants(part)));
  }

  private static boolean isLike(Choices first, Choices second) {
    return !first.kind.isEmpty() && first.kind.equals(second.kind);
  }

  private <T> boolean attempt(List<T> decisions, int index, T replacement) {
    T previous = decisions.set(index, replacement);
    Query query = replay();
    if (query.sql().length() < shortest.sql().length()
        && tried.size() < MAXIMUM_ATTEMPTS
        && tried.add(query.sql())
        && fails.test(query)) {
      shortest = query;
      return true;
    }
    decisions.set(index, previous);
    return false;
  }

  private Query replay() {
    replays++;
    root.rewind();
    return QueryGenerator.statement(root);
  }
}
