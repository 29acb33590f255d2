package dev.aragonite.expression;

import org.apiguardian.api.API;

/** Compares names. */
@API(status = API.Status.STABLE)
public enum Resolver {
  CASE_SENSITIVE,
  CASE_INSENSITIVE;

  private static final char LAST_ASCII = 127;
  private static final int LOWER_CASE_BIT = 'a' - 'A';

  public static Resolver of(boolean caseSensitive) {
    return caseSensitive ? CASE_SENSITIVE : CASE_INSENSITIVE;
  }

  public boolean matches(String left, String right) {
    return left.length() == right.length()
        && (left.equals(right) || (this == CASE_INSENSITIVE && left.equalsIgnoreCase(right)));
  }

  /** A number that is equal for all the names that match under either resolver. */
  public static int hash(String name) {
    int hash = 0;
    for (int i = 0; i < name.length(); i++) {
      char letter = name.charAt(i);
      hash = hash * 31 + ((letter <= LAST_ASCII ? letter : folded(letter)) | LOWER_CASE_BIT);
    }
    return hash;
  }

  /** Half of a letter does not tell its case. */
  private static char folded(char letter) {
    return Character.isSurrogate(letter) ? 0 : Character.toLowerCase(Character.toUpperCase(letter));
  }

  /** A form of the name that is equal for exactly the names that match it. */
  public String key(String name) {
    int first = this == CASE_SENSITIVE ? name.length() : 0;
    while (first < name.length() && name.charAt(first) < 'a') {
      first++;
    }
    if (first == name.length()) {
      return name;
    }
    char[] letters = name.toCharArray();
    for (int i = first; i < letters.length; i++) {
      char letter = letters[i];
      if (letter >= 'a') {
        letters[i] =
            letter <= 'z'
                ? (char) (letter - 'a' + 'A')
                : Character.toUpperCase(Character.toLowerCase(letter));
      }
    }
    return new String(letters);
  }
}
