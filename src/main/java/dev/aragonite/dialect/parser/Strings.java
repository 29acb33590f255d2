package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.aragonite.diagnostic.ErrorClass;
import java.nio.charset.CharacterCodingException;
import java.util.HexFormat;

/** Takes the quotes and escapes out of strings and quoted names. */
public final class Strings {
  private Strings() {}

  /** Takes a string, with those that continue it. */
  public static String string(Parser p) {
    String first = value(p, p.expect(STRING));
    if (!continues(p)) {
      return first;
    }
    StringBuilder all = new StringBuilder(first);
    while (continues(p)) {
      all.append(value(p, p.next()));
    }
    return all.toString();
  }

  /** The standard continues a string only on a later line. */
  private static boolean continues(Parser p) {
    return p.at(STRING)
        && (p.has(Syntax.DOUBLE_QUOTED_STRINGS) || p.token().line() > p.previous().endLine());
  }

  public static String value(Parser p, Token token) {
    String text = p.text(token);
    char prefix = Character.toUpperCase(text.charAt(0));
    if (prefix == '$') {
      int tag = text.indexOf('$', 1) + 1;
      return text.substring(tag, text.length() - tag);
    }
    int opener = prefix == 'U' ? 2 : Character.isLetter(prefix) ? 1 : 0;
    String body = text.substring(opener + 1, text.length() - 1);
    char quote = text.charAt(text.length() - 1);
    boolean escapes =
        prefix == 'E' || (opener == 0 && token.kind() == STRING && p.has(Syntax.BACKSLASH_ESCAPES));
    try {
      if (escapes && body.indexOf('\\') >= 0) {
        return unescape(body, quote, prefix == 'E');
      }
      body = body.indexOf(quote) < 0 ? body : body.replace("" + quote + quote, "" + quote);
      return prefix == 'U' ? unicode(body) : body;
    } catch (IllegalArgumentException | IndexOutOfBoundsException | CharacterCodingException e) {
      throw p.error(
          ErrorClass.INVALID_LITERAL, token, "This text has an escape that is no character");
    }
  }

  /** An octal or hexadecimal escape is a byte, so this works in UTF-8. */
  private static String unescape(String body, char quote, boolean likeC)
      throws CharacterCodingException {
    String bytes = new String(body.getBytes(UTF_8), ISO_8859_1);
    StringBuilder out = new StringBuilder(bytes.length());
    int i = 0;
    while (i < bytes.length()) {
      char character = bytes.charAt(i++);
      if (character != '\\') {
        out.append(character);
        i += character == quote ? 1 : 0;
        continue;
      }
      int octal = digits(bytes, i, 3, 8);
      int hexadecimal = likeC && bytes.charAt(i) == 'x' ? digits(bytes, i + 1, 2, 16) : 0;
      if (likeC ? octal > 0 : octal == 3 && bytes.charAt(i) <= '1') {
        out.append((char) (Integer.parseInt(bytes, i, i + octal, 8) & 0xFF));
        i += octal;
      } else if (hexadecimal > 0) {
        out.append((char) Integer.parseInt(bytes, i + 1, i + 1 + hexadecimal, 16));
        i += 1 + hexadecimal;
      } else if (codePointDigits(bytes, i - 1) > 0) {
        // A pair of surrogates is two escapes, and must be encoded as one.
        StringBuilder run = new StringBuilder();
        for (i--; codePointDigits(bytes, i) > 0; i += 2 + codePointDigits(bytes, i)) {
          run.appendCodePoint(
              Integer.parseInt(bytes, i + 2, i + 2 + codePointDigits(bytes, i), 16));
        }
        out.append(new String(run.toString().getBytes(UTF_8), ISO_8859_1));
      } else {
        out.append(escaped(bytes.charAt(i++), likeC));
      }
    }
    return UTF_8.newDecoder().decode(ISO_8859_1.encode(out.toString())).toString();
  }

  private static String escaped(char letter, boolean likeC) {
    int control = (likeC ? "bnrtf" : "bnrt0Z").indexOf(letter);
    if (control >= 0) {
      return String.valueOf((likeC ? "\b\n\r\t\f" : "\b\n\r\t\0\032").charAt(control));
    }
    // These two keep their backslash, for LIKE.
    return !likeC && (letter == '%' || letter == '_') ? "\\" + letter : String.valueOf(letter);
  }

  /** 4 or 8 if an escape of a code point starts here, or else 0. */
  private static int codePointDigits(String text, int at) {
    int size = text.startsWith("\\u", at) ? 4 : text.startsWith("\\U", at) ? 8 : 0;
    return digits(text, at + 2, size, 16) == size ? size : 0;
  }

  private static int digits(String text, int from, int most, int radix) {
    int count = 0;
    while (count < most
        && from + count < text.length()
        && Character.digit(text.charAt(from + count), radix) >= 0) {
      count++;
    }
    return count;
  }

  private static String unicode(String body) {
    StringBuilder out = new StringBuilder();
    int i = 0;
    while (i < body.length()) {
      char character = body.charAt(i++);
      if (character != '\\' || body.charAt(i) == '\\') {
        out.append(character);
        i += character == '\\' ? 1 : 0;
      } else {
        int start = body.charAt(i) == '+' ? i + 1 : i;
        i = start + (start > i ? 6 : 4);
        out.appendCodePoint(HexFormat.fromHexDigits(body, start, i));
      }
    }
    return out.toString();
  }
}
