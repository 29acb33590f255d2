package dev.aragonite.expression.objects;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.UnaryExpression;
import java.time.LocalDate;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A scalar value as an object of a Java class that is at least as wide. */
public final class ReadScalar extends UnaryExpression {
  private final ScalarClass target;
  private final boolean primitive;
  private final String place;

  public ReadScalar(Expression child, ScalarClass target, boolean primitive, String place) {
    super(child.origin(), child, 0);
    this.target = target;
    this.primitive = primitive;
    this.place = place;
  }

  @Override
  protected RelDataType deriveType() {
    return child().dataType();
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    Object value = child().eval(row);
    if (value == null && primitive) {
      throw ErrorClass.NULL_FOR_PRIMITIVE
          .at(origin(), place)
          .withHelp("Declare it with the boxed type.")
          .toException();
    }
    if (value != null
        && target == ScalarClass.TIMESTAMP
        && dataType().getSqlTypeName() == SqlTypeName.DATE) {
      return ((LocalDate) ScalarClass.DATE.fromRuntime(value)).atStartOfDay();
    }
    return value == null ? null : target.fromRuntime(value);
  }

  @Override
  protected Expression withChild(Expression newChild) {
    return new ReadScalar(newChild, target, primitive, place);
  }

  @Override
  protected List<?> arguments() {
    return List.of(target, primitive);
  }
}
