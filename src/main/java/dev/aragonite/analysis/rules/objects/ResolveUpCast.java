package dev.aragonite.analysis.rules.objects;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.ExpressionRule;
import dev.aragonite.analysis.rules.SafeCasts;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.objects.ReadScalar;
import dev.aragonite.expression.objects.ScalarClass;
import dev.aragonite.expression.objects.UpCast;
import dev.aragonite.tree.NodeKind;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Lets a value into a Java field or parameter that is at least as wide, and refuses, naming the
 * field, a conversion that can lose data.
 *
 * <pre>
 * UpCast(long, id#1:INTEGER)   =>   ReadScalar(LONG, id#1)
 * UpCast(int, n#2:BIGINT)      =>   CANNOT_UP_CAST
 * </pre>
 */
public final class ResolveUpCast extends ExpressionRule<UpCast> {
  public ResolveUpCast() {
    super(UpCast.class, NodeKind.JAVA_OBJECT);
  }

  @Override
  protected Expression apply(UpCast cast, AnalysisContext context) {
    if (!cast.childrenResolved()) {
      return cast;
    }
    Expression value = cast.child();
    RelDataType from = value.dataType();
    if (Types.isError(from)) {
      return value;
    }
    ScalarClass target = ScalarClass.of(cast.target());
    // A BigDecimal holds a decimal of any size.
    RelDataType to =
        target == null
            ? null
            : target == ScalarClass.DECIMAL && SqlTypeUtil.isDecimal(from)
                ? from
                : target.sqlType(0, context.types());
    if (target == null || to == null || !SafeCasts.isSafe(from, to)) {
      return context.reject(
          ErrorClass.CANNOT_UP_CAST
              .at(cast.origin(), cast.place(), cast.target().getSimpleName(), from)
              .withHelp(target == null ? null : "Declare a wider type, or cast the column."));
    }
    return cast.isToObject()
        ? new ReadScalar(value, target, cast.target().isPrimitive(), cast.place())
        : context.typeChecker().coerce(value, to);
  }
}
