package dev.aragonite.calcite.typing;

import dev.aragonite.expression.Expression;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlOperator;

/** How to make an operand of the typed call from those that were written. */
sealed interface OperandRecipe {
  Expression apply(List<Expression> written, Origin origin, CallTyper typer);

  static List<Expression> applyAll(
      List<OperandRecipe> recipes, List<Expression> written, Origin origin, CallTyper typer) {
    Expression[] operands = new Expression[recipes.size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = recipes.get(i).apply(written, origin, typer);
    }
    return FixedList.wrap(operands);
  }

  /** An operand as it was written. */
  record Written(int position) implements OperandRecipe {
    @Override
    public Expression apply(List<Expression> written, Origin origin, CallTyper typer) {
      return written.get(position);
    }
  }

  /** An operand under a cast, or a NULL or a parameter that is given a type. */
  record Converted(OperandRecipe operand, RelDataType type) implements OperandRecipe {
    @Override
    public Expression apply(List<Expression> written, Origin origin, CallTyper typer) {
      return typer.coercion().convert(operand.apply(written, origin, typer), type);
    }
  }

  /** A constant or a keyword that the operator added. */
  record Added(Expression operand) implements OperandRecipe {
    @Override
    public Expression apply(List<Expression> written, Origin origin, CallTyper typer) {
      return operand;
    }
  }

  /** A call among the operands that the operator built or may have changed. */
  record Nested(SqlOperator operator, List<OperandRecipe> operands) implements OperandRecipe {
    @Override
    public Expression apply(List<Expression> written, Origin origin, CallTyper typer) {
      return typer.call(origin, operator, applyAll(operands, written, origin, typer));
    }
  }
}
