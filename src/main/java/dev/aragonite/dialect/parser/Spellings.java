package dev.aragonite.dialect.parser;

/** Finds the kind of a keyword or a symbol in place, without making a string. */
final class Spellings {
  private static final int MASK = 2047;
  private static final TokenKind[] KINDS = new TokenKind[MASK + 1];
  private static final char[][] TEXTS = new char[MASK + 1][];

  static {
    for (TokenKind kind : TokenKind.values()) {
      String spelling = kind.spelling();
      if (spelling != null) {
        char[] text = spelling.toCharArray();
        int slot = slot(text, 0, text.length);
        while (KINDS[slot] != null) {
          slot = (slot + 1) & MASK;
        }
        KINDS[slot] = kind;
        TEXTS[slot] = text;
      }
    }
  }

  private Spellings() {}

  static TokenKind find(char[] text, int start, int end, TokenKind otherwise) {
    for (int slot = slot(text, start, end); KINDS[slot] != null; slot = (slot + 1) & MASK) {
      char[] spelling = TEXTS[slot];
      if (spelling.length == end - start) {
        int same = 0;
        while (same < spelling.length && spelling[same] == upper(text[start + same])) {
          same++;
        }
        if (same == spelling.length) {
          return KINDS[slot];
        }
      }
    }
    return otherwise;
  }

  private static int slot(char[] text, int start, int end) {
    int middle = upper(text[(start + end) >>> 1]);
    return (((upper(text[start]) * 31 + middle) * 31 + upper(text[end - 1])) * 31 + end - start)
        & MASK;
  }

  private static int upper(char character) {
    return character >= 'a' && character <= 'z' ? character - ('a' - 'A') : character;
  }
}
