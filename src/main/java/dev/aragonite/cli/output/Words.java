package dev.aragonite.cli.output;

/** English for messages. */
public final class Words {
  private Words() {}

  /** Such as "1 row" and "2 rows". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
