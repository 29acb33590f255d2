package dev.aragonite.dialect.spark.function;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Between bytes and text. */
public final class Encodings {
  private static final Set<String> CHARSETS =
      Set.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16", "UTF-32");

  private Encodings() {}

  public static int length(byte[] bytes) {
    return bytes.length;
  }

  public static int bitCount(byte[] bytes) {
    return BitSet.valueOf(bytes).cardinality();
  }

  public static String base64(byte[] bytes) {
    return Base64.getMimeEncoder().encodeToString(bytes);
  }

  public static byte[] unbase64(String text) {
    return Base64.getMimeDecoder().decode(text);
  }

  public static String hex(byte[] bytes) {
    return HexFormat.of().withUpperCase().formatHex(bytes);
  }

  public static byte @Nullable [] unhex(String text) {
    return text.chars().allMatch(HexFormat::isHexDigit)
        ? HexFormat.of().parseHex(text.length() % 2 == 0 ? text : "0" + text)
        : null;
  }

  public static byte[] encode(String text, String charset) throws CharacterCodingException {
    ByteBuffer bytes = named(charset).newEncoder().encode(CharBuffer.wrap(text));
    byte[] encoded = new byte[bytes.remaining()];
    bytes.get(encoded);
    return encoded;
  }

  public static CharBuffer decode(byte[] bytes, String charset) throws CharacterCodingException {
    return named(charset).newDecoder().decode(ByteBuffer.wrap(bytes));
  }

  private static Charset named(String charset) {
    checkArgument(
        CHARSETS.contains(charset.toUpperCase(Locale.ROOT)),
        "Spark has no character set '%s'",
        charset);
    return Charset.forName(charset);
  }

  public static boolean isUtf8(byte[] bytes) {
    return Utf8.isWellFormed(bytes);
  }

  public static String validUtf8(byte[] bytes) {
    checkArgument(isUtf8(bytes), "The bytes %s are not UTF-8", hex(bytes));
    return new String(bytes, StandardCharsets.UTF_8);
  }

  public static byte[] fromText(String text, String format) {
    byte[] bytes =
        switch (format.toLowerCase(Locale.ROOT)) {
          case "hex" -> unhex(text);
          case "utf-8", "utf8" -> text.getBytes(StandardCharsets.UTF_8);
          case "base64" ->
              text.matches("(?s).*=\\s+=.*")
                  ? null
                  : Base64.getDecoder().decode(CharMatcher.whitespace().removeFrom(text));
          default -> null;
        };
    if (bytes == null) {
      throw new IllegalArgumentException(
          "'" + text + "' cannot be read as bytes in the format '" + format + "'");
    }
    return bytes;
  }

  public static String toText(byte[] bytes, String format) {
    return switch (format.trim().toLowerCase(Locale.ROOT)) {
      case "hex" -> hex(bytes);
      case "base64" -> base64(bytes);
      case "utf-8" -> validUtf8(bytes);
      default -> throw new IllegalArgumentException("Bytes have no format '" + format + "'");
    };
  }
}
