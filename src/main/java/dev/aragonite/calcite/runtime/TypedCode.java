package dev.aragonite.calcite.runtime;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ScalarFunction;

/** The code behind an operator whose call is typed already, so that it declares no parameters. */
public interface TypedCode extends ScalarFunction {
  RelDataType type();

  @Override
  default RelDataType getReturnType(RelDataTypeFactory factory) {
    return type();
  }

  @Override
  default List<FunctionParameter> getParameters() {
    return List.of();
  }
}
