package dev.aragonite.expression;

import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** Writes a call in the syntax of its operator. */
final class CallPrinter {
  private CallPrinter() {}

  static void print(TreePrinter out, SqlOperator operator, List<Expression> operands) {
    String name = operator.getName();
    switch (operator.getKind()) {
      case CASE -> printCase(out, operands);
      case IN, NOT_IN, SOME, ALL -> {
        out.add("(").add(operands.get(0)).add(" " + name + " (");
        out.join(operands.subList(1, operands.size()), ", ").add("))");
      }
      case BETWEEN -> {
        out.add("(").add(operands.get(0)).add(" " + name.replace(" ASYMMETRIC", "") + " ");
        out.join(operands.subList(1, operands.size()), " AND ").add(")");
      }
      case LIKE, SIMILAR, RLIKE -> {
        out.add("(").add(operands.get(0)).add(" " + name + " ");
        out.join(operands.subList(1, operands.size()), " ESCAPE ").add(")");
      }
      case ARRAY_VALUE_CONSTRUCTOR, MAP_VALUE_CONSTRUCTOR, MULTISET_VALUE_CONSTRUCTOR ->
          out.add(name + "[").join(operands, ", ").add("]");
      default -> printBySyntax(out, operator, operands);
    }
  }

  private static void printBySyntax(
      TreePrinter out, SqlOperator operator, List<Expression> operands) {
    String name = operator.getName();
    SqlSyntax syntax = operator.getSyntax();
    if (operator == SqlStdOperatorTable.ITEM) {
      out.add(operands.get(0)).add("[").add(operands.get(1)).add("]");
    } else if (syntax == SqlSyntax.BINARY
        || (operands.size() == 2 && !Character.isJavaIdentifierStart(name.charAt(0)))) {
      out.add("(").join(operands, " " + name + " ").add(")");
    } else if (syntax == SqlSyntax.PREFIX) {
      out.add("(" + name + " ").join(operands, ", ").add(")");
    } else if (syntax == SqlSyntax.POSTFIX) {
      out.add("(").join(operands, ", ").add(" " + name + ")");
    } else if (syntax == SqlSyntax.FUNCTION_ID && operands.isEmpty()) {
      out.add(name);
    } else {
      out.add(name + "(").join(operands, ", ").add(")");
    }
  }

  private static void printCase(TreePrinter out, List<Expression> operands) {
    out.add("CASE");
    int last = operands.size() - 1;
    for (int i = 0; i < last; i += 2) {
      out.add(" WHEN ").add(operands.get(i)).add(" THEN ").add(operands.get(i + 1));
    }
    out.add(" ELSE ").add(operands.get(last)).add(" END");
  }
}
