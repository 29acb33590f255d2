package dev.aragonite.session;

import dev.aragonite.plan.command.Action;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlOperator;

/**
 * A function that a statement has declared. Calls of it are checked, and refused if run.
 *
 * @param signature the parameters' types as they were written, which tell it from its overloads
 * @param types gives the type of a slot; asked only once the function is called
 */
record OwnFunction(
    Action.CreateFunction declaration,
    List<String> signature,
    Function<Action.Slot, RelDataType> types,
    Map<List<String>, SqlOperator> operators) {
  /** Calcite looks a function up again by its operator's name, which must be the full one. */
  SqlOperator operator(List<String> path, RelDataTypeFactory factory) {
    return operators.computeIfAbsent(
        path, same -> DeclaredOperators.of(path, declaration, types, factory));
  }
}
