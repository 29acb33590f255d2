package dev.aragonite.expression;

import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * The keywords on a call.
 *
 * @param ignoreNulls true for IGNORE NULLS, false for RESPECT NULLS, null for neither
 * @param windowed whether the call is the function of a {@code WindowExpression}
 */
@API(status = API.Status.STABLE)
public record CallModifiers(
    boolean distinct, boolean approximate, @Nullable Boolean ignoreNulls, boolean windowed) {
  public static final CallModifiers NONE = new CallModifiers(false, false, null, false);

  public CallModifiers withDistinct(boolean value) {
    return new CallModifiers(value, approximate, ignoreNulls, windowed);
  }

  public CallModifiers withWindowed(boolean value) {
    return new CallModifiers(distinct, approximate, ignoreNulls, value);
  }
}
