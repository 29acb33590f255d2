package dev.aragonite.expression;

import java.util.stream.IntStream;

/** The names of columns that the user did not name. */
public final class GeneratedNames {
  /** The first ones are made once, so that they are hashed once and compare by identity. */
  private static final String[] FIRST =
      IntStream.range(0, 64).mapToObj(GeneratedNames::make).toArray(String[]::new);

  private GeneratedNames() {}

  /** What Calcite calls a computed column at the position. */
  public static String at(int position) {
    return position < FIRST.length ? FIRST[position] : make(position);
  }

  private static String make(int position) {
    return "$f" + position;
  }
}
