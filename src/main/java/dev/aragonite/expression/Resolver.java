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
