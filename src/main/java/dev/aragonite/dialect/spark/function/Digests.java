package dev.aragonite.dialect.spark.function;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.aragonite.dialect.function.Forms;
import dev.aragonite.dialect.function.Invocation;
import dev.aragonite.dialect.function.ValueType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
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

  /** Murmur3, in which the hash of each value is the seed of the next. */
  public static int murmur(Invocation call, @Nullable Object... values) {
    return ofAll(Arrays.asList(values), call::operand, SEED, call);
  }

  private static int ofAll(
      List<?> values, IntFunction<ValueType> types, int seed, Invocation call) {
    int hash = seed;
    for (int i = 0; i < values.size(); i++) {
      Object value = values.get(i);
      hash = value == null ? hash : of(value, types.apply(i), hash, call);
    }
    return hash;
  }

  private static int of(Object value, ValueType type, int seed, Invocation call) {
    HashFunction murmur = Hashing.murmur3_32_fixed(seed);
    return switch (type.kind()) {
      case BOOLEAN -> murmur.hashInt(value.equals(true) ? 1 : 0).asInt();
      case TINYINT, SMALLINT, INT, DATE, YM -> murmur.hashInt(((Number) value).intValue()).asInt();
      case BIGINT -> murmur.hashLong(((Number) value).longValue()).asInt();
      case DT -> murmur.hashLong(((Number) value).longValue() * 1000).asInt();
      case TIMESTAMP -> murmur.hashLong(Datetimes.toEpoch(call, Forms.timestamp(value), 6)).asInt();
      case FLOAT ->
          murmur.hashInt(Float.floatToIntBits(((Number) value).floatValue() + 0f)).asInt();
      case DOUBLE ->
          murmur.hashLong(Double.doubleToLongBits(((Number) value).doubleValue() + 0.0)).asInt();
      case DECIMAL -> {
        BigInteger digits = Forms.decimal(value).setScale(type.scale()).unscaledValue();
        yield type.precision() <= 18
            ? murmur.hashLong(digits.longValue()).asInt()
            : ofBytes(digits.toByteArray(), seed);
      }
      case STRING -> ofBytes(value.toString().getBytes(StandardCharsets.UTF_8), seed);
      case BINARY -> ofBytes(((ByteString) value).getBytes(), seed);
      case ARRAY -> ofAll((List<?>) value, i -> type.part(0), seed, call);
      case STRUCT -> ofAll(Forms.fields(value), type::part, seed, call);
      default -> throw new IllegalArgumentException("hash does not take " + TypeNames.of(type));
    };
  }

  /** Unlike the standard algorithm, Spark mixes each of the last few bytes as a whole block. */
  private static int ofBytes(byte[] bytes, int seed) {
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
