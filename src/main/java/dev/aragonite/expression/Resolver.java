package dev.aragonite.expression;

/** Compares names. */
public enum Resolver {
  CASE_SENSITIVE,
  CASE_INSENSITIVE;

  public static Resolver of(boolean caseSensitive) {
    return caseSensitive ? CASE_SENSITIVE : CASE_INSENSITIVE;
  }

  public boolean matches(String left, String right) {
    return left.equals(right)
        || (this == CASE_INSENSITIVE
            && left.length() == right.length()
            && left.equalsIgnoreCase(right));
  }

  /** A form of the name that is equal for exactly the names that match it. */
  public String key(String name) {
    if (this == CASE_SENSITIVE) {
      return name;
    }
    char[] letters = name.toCharArray();
    boolean changed = false;
    for (int i = 0; i < letters.length; i++) {
      char letter = letters[i];
      if (letter >= 'a') {
        letters[i] =
            letter <= 'z'
                ? (char) (letter - 'a' + 'A')
                : Character.toUpperCase(Character.toLowerCase(letter));
        changed = true;
      }
    }
    return changed ? new String(letters) : name;
  }
}
