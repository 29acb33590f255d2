package dev.aragonite.session;

import com.google.common.base.Suppliers;
import dev.aragonite.plan.command.Action;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlOperator;

/** A function that a statement has declared. Calls of it are checked, and refused if run. */
final class OwnFunction {
  final Action.CreateFunction declaration;

  /** The parameters' types as they were written, which tell it from its overloads. */
  final List<String> signature;

  private final Supplier<SqlOperator> operator;

  /**
   * Makes a function.
   *
   * @param types gives the type of a slot; asked only once the function is called
   */
  OwnFunction(
      Action.CreateFunction declaration,
      List<String> signature,
      Function<Action.Slot, RelDataType> types,
      RelDataTypeFactory factory) {
    this.signature = signature;
    this.declaration = declaration;
    this.operator = Suppliers.memoize(() -> DeclaredOperators.of(declaration, types, factory));
  }

  SqlOperator operator() {
    return operator.get();
  }
}
