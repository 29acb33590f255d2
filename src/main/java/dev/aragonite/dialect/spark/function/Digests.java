package dev.aragonite.dialect.spark.function;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.ValueType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.calcite.avatica.util.ByteString;
import org.jspecify.annotations.Nullable;

/** Checksums and hashes. */
public final class Digests {
  private static final int SEED = 42;

  private Digests() {}

  public static long crc32(byte[] bytes) {
    return Hashing.crc32().hashBytes(bytes).padToLong();
  }

  public static String digest(byte[] bytes, String algorithm) throws GeneralSecurityException {
    return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes));
  }

  public static @Nullable String sha2(byte[] bytes, int bits) throws GeneralSecurityException {
    return Set.of(0, 224, 256, 384, 512).contains(bits)
        ? digest(bytes, "SHA-" + (bits == 0 ? 256 : bits))
        : null;
  }

  public static byte[] hmac(byte[] key, byte[] message, String algorithm)
      throws GeneralSecurityException {
    Mac mac = Mac.getInstance("Hmac" + algorithm.replace("-", ""));
    mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
    return mac.doFinal(message);
  }

  /** The hash of each value is the seed of the next. */
  public static int murmur(Invocation call, @Nullable Object... values) {
    int hash = SEED;
    for (byte[] part : bytesOf(Arrays.asList(values), call::operand, call)) {
      hash = murmurOf(part, hash);
    }
    return hash;
  }

  public static long xxHash(Invocation call, @Nullable Object... values) {
    long hash = SEED;
    for (byte[] part : bytesOf(Arrays.asList(values), call::operand, call)) {
      hash = XxHash.of(part, hash);
    }
    return hash;
  }

  /** The plain values within the values, other than NULLs, as Spark holds them. */
  private static List<byte[]> bytesOf(
      List<?> values, IntFunction<ValueType> types, Invocation call) {
    List<byte[]> parts = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      ValueType type = types.apply(i);
      if (value != null) {
        parts.addAll(
            switch (type.kind()) {
              case ARRAY -> bytesOf((List<?>) value, position -> type.part(0), call);
              case STRUCT -> bytesOf(Forms.fields(value), type::part, call);
              default -> List.of(bytesOf(value, type, call));
            });
      }
    }
    return parts;
  }

  private static byte[] bytesOf(Object value, ValueType type, Invocation call) {
    return switch (type.kind()) {
      case BOOLEAN -> lowFirst(value.equals(true) ? 1 : 0, Integer.BYTES);
      case TINYINT, SMALLINT, INT, DATE, YM -> lowFirst(((Number) value).intValue(), Integer.BYTES);
      case BIGINT -> lowFirst(((Number) value).longValue(), Long.BYTES);
      case DT -> lowFirst(((Number) value).longValue() * 1000, Long.BYTES);
      case TIMESTAMP -> lowFirst(Datetimes.toEpoch(call, Forms.timestamp(value), 6), Long.BYTES);
      case FLOAT ->
          lowFirst(Float.floatToIntBits(((Number) value).floatValue() + 0f), Integer.BYTES);
      case DOUBLE ->
          lowFirst(Double.doubleToLongBits(((Number) value).doubleValue() + 0.0), Long.BYTES);
      case DECIMAL -> {
        BigInteger digits = Forms.decimal(value).setScale(type.scale()).unscaledValue();
        yield type.precision() <= 18
            ? lowFirst(digits.longValue(), Long.BYTES)
            : digits.toByteArray();
      }
      case STRING -> value.toString().getBytes(StandardCharsets.UTF_8);
      case BINARY -> ((ByteString) value).getBytes();
      default -> throw new IllegalArgumentException("No hash is made of " + TypeNames.of(type));
    };
  }

  private static byte[] lowFirst(long value, int length) {
    return Arrays.copyOf(Longs.toByteArray(Long.reverseBytes(value)), length);
  }

  /** Unlike the standard algorithm, Spark mixes each of the last few bytes as a whole block. */
  private static int murmurOf(byte[] bytes, int seed) {
    ByteBuffer blocks = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int hash = seed;
    while (blocks.hasRemaining()) {
      int block = blocks.remaining() >= Integer.BYTES ? blocks.getInt() : blocks.get();
      hash =
          Integer.rotateLeft(hash ^ (Integer.rotateLeft(block * 0xcc9e2d51, 15) * 0x1b873593), 13)
                  * 5
              + 0xe6546b64;
    }
    // The standard hash of nothing is just the last mixing of its seed.
    return Hashing.murmur3_32_fixed(hash ^ bytes.length).hashBytes(new byte[0]).asInt();
  }
}
