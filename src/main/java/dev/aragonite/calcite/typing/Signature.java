package dev.aragonite.calcite.typing;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.InputRow;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** The outcome of typing a call: its overload, its type and what becomes of its operands. */
final class Signature implements Implementation {
  private final TypingScope scope;
  private final SqlOperator operator;
  private final RelDataType type;
  private final List<OperandRecipe> operands;
  private final boolean keepsOperands;
  private final boolean readsValues;

  /** Made on first use. Threads may each make one; they are alike and immutable. */
  private @Nullable RexTemplate template;

  private boolean checked;

  /**
   * Makes a signature.
   *
   * @param readsValues whether it holds only for the very operands that it was derived from
   */
  Signature(
      TypingScope scope,
      SqlOperator operator,
      RelDataType type,
      List<OperandRecipe> operands,
      boolean readsValues) {
    this.scope = scope;
    this.operator = operator;
    this.type = type;
    this.operands = FixedList.copyOf(operands);
    this.readsValues = readsValues;
    this.keepsOperands =
        IntStream.range(0, operands.size())
            .allMatch(i -> operands.get(i).equals(new OperandRecipe.Written(i)));
  }

  SqlOperator operator() {
    return operator;
  }

  RelDataType type() {
    return type;
  }

  boolean isChecked() {
    return checked;
  }

  void markChecked() {
    checked = true;
  }

  boolean readsValues() {
    return readsValues;
  }

  List<Expression> operands(List<Expression> written, Origin origin, CallTyper typer) {
    return keepsOperands && written.size() == operands.size()
        ? written
        : OperandRecipe.applyAll(operands, written, origin, typer);
  }

  boolean agreesWith(Signature other) {
    return operator == other.operator && type.equals(other.type) && operands.equals(other.operands);
  }

  @Nullable RexTemplate template(TypingScope user) {
    return user == scope ? template : null;
  }

  void remember(TypingScope user, RexTemplate newTemplate) {
    if (user == scope) {
      template = newTemplate;
    }
  }

  @Override
  public @Nullable Object evaluate(Expression call, InputRow row) {
    return scope.evaluate(call, row);
  }
}
