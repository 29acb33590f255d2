package dev.aragonite.expression;

/** Compares names. */
public enum Resolver {
  CASE_SENSITIVE,
  CASE_INSENSITIVE;

  public static Resolver of(boolean caseSensitive) {
    return caseSensitive ? CASE_SENSITIVE : CASE_INSENSITIVE;
  }

  public boolean matches(String left, String right) {
    return this == CASE_SENSITIVE ? left.equals(right) : left.equalsIgnoreCase(right);
  }

  /** A form of the name that is equal for exactly the names that match it. */
  public String key(String name) {
    if (this == CASE_SENSITIVE) {
      return name;
    }
    char[] folded = null;
    for (int i = 0; i < name.length(); i++) {
      char letter = fold(name.charAt(i));
      if (letter != name.charAt(i)) {
        if (folded == null) {
          folded = name.toCharArray();
        }
        folded[i] = letter;
      }
    }
    return folded == null ? name : new String(folded);
  }

  private static char fold(char letter) {
    return letter < 'a' ? letter : Character.toUpperCase(Character.toLowerCase(letter));
  }
}
