package dev.aragonite.calcite.compat;

import com.google.common.collect.Sets;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Set;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql2rel.ConvertToChecked;

/** What Calcite gained after 1.40. On a version without it, each is never met or does nothing. */
public final class LaterFeatures {
  public static final Set<SqlTypeName> UNSIGNED_TYPES =
      Arrays.stream(SqlTypeName.values())
          .filter(type -> type.name().matches("U(TINYINT|SMALLINT|INTEGER|BIGINT)"))
          .collect(Sets.toImmutableEnumSet());

  /** Whether the hash join matches NULL with NULL in a key of IS NOT DISTINCT FROM. */
  public static final boolean NULL_SAFE_HASH_JOIN = CalciteVersion.isAtLeast("1.42");

  /** Whether RelBuilder, and so the trimmer, can type a percentile. */
  public static final boolean RETYPES_PERCENTILES = CalciteVersion.isAtLeast("1.41");

  /** Whether the decorrelator keeps the row that an aggregate without keys has over no input. */
  public static final boolean DECORRELATES_EMPTY_GROUPS = CalciteVersion.isAtLeast("1.41");

  private static final MethodHandle BY_CLAUSE = Reflection.flag(SqlSelect.class, "hasByClause");
  private static final MethodHandle NON_STRICT_GROUP_BY =
      Reflection.flag(SqlConformance.class, "isNonStrictGroupBy");

  private LaterFeatures() {}

  public static boolean isUnsignedBigint(SqlTypeName type) {
    return type.name().equals("UBIGINT");
  }

  /** Whether the grouping comes from {@code SELECT ... BY}. */
  public static boolean hasByClause(SqlSelect select) {
    try {
      return (boolean) BY_CLAUSE.invokeExact(select);
    } catch (Throwable e) {
      throw Reflection.unchecked(e);
    }
  }

  public static boolean isNonStrictGroupBy(SqlConformance conformance) {
    try {
      return (boolean) NON_STRICT_GROUP_BY.invokeExact(conformance);
    } catch (Throwable e) {
      throw Reflection.unchecked(e);
    }
  }

  /** {@code * EXCLUDE (...)}, whose operands are the star and the list of names. */
  public static boolean isStarExclude(SqlNode node) {
    return isCallOf("SELECT_STAR_EXCLUDE", node);
  }

  /** {@code * REPLACE (...)}, whose operands are the star and the list of aliased values. */
  public static boolean isStarReplace(SqlNode node) {
    return isCallOf("SELECT_STAR_REPLACE", node);
  }

  /** A path into a variant, {@code v:a.b}. */
  public static boolean isColonPath(SqlNode node) {
    return node.getKind().name().equals("COLON");
  }

  private static boolean isCallOf(String operator, SqlNode node) {
    return node instanceof SqlCall call && call.getOperator().getName().equals(operator);
  }

  public static RelHint.Builder hint(String name, SqlParserPos position) {
    RelHint.Builder builder = RelHint.builder(name);
    try {
      if (CalciteVersion.isAtLeast("1.42")) {
        RelHint.Builder.class.getMethod("position", SqlParserPos.class).invoke(builder, position);
      }
      return builder;
    } catch (ReflectiveOperationException e) {
      throw Reflection.unchecked(e);
    }
  }

  /**
   * Calcite's switch to operators that detect overflow: for all exact numbers, or, from 1.42 on,
   * for intervals alone.
   */
  public static RexShuttle checkedArithmetic(RexBuilder builder, boolean allNumbers) {
    try {
      Class<ConvertToChecked> type = ConvertToChecked.class;
      ConvertToChecked conversion;
      if (CalciteVersion.isAtLeast("1.42")) {
        conversion =
            type.getConstructor(RexBuilder.class, boolean.class).newInstance(builder, allNumbers);
      } else if (allNumbers) {
        conversion = type.getConstructor(RexBuilder.class).newInstance(builder);
      } else {
        return new RexShuttle();
      }
      return (RexShuttle) Reflection.field(type, "converter").get(conversion);
    } catch (ReflectiveOperationException e) {
      throw Reflection.unchecked(e);
    }
  }
}
