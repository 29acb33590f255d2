package dev.aragonite.calcite.translate;

import dev.aragonite.calcite.parse.Positions;
import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.plan.write.UnresolvedColumnMatch;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;

/** Translates the statements that define objects, and the writes that Calcite has no node for. */
final class CommandTranslator {
  private CommandTranslator() {}

  static LogicalPlan translate(SqlCommand command, Translator translator) {
    SqlCommand.Operands operands = command.operands();
    List<LogicalPlan> parts =
        operands.parts().stream().map(part -> part(part, translator)).toList();
    return command.action() instanceof Action.Writes writes && writes.statement().equals("INSERT")
        ? parts.get(0)
        : new Command(
            translator.origin(command),
            command.action(),
            translator.expressions(operands.types()),
            translator.expressions(operands.formulas()),
            parts);
  }

  private static LogicalPlan part(SqlCommand.Part part, Translator translator) {
    if (part instanceof SqlCommand.Joined joined) {
      return new WriteTranslator(translator)
          .update(
              Positions.origin(joined.position(), null),
              TableWrite.Operation.MERGE,
              joined.assignments(),
              translator.relation(joined.join()));
    } else if (part instanceof SqlCommand.Matched matched) {
      List<Expression> partition = new ArrayList<>();
      for (SqlCall equation : matched.partition()) {
        partition.add(
            new Alias(
                translator.origin(equation.operand(0)),
                translator.expression(equation.operand(1)),
                translator.column(equation.operand(0)).name(),
                ExprId.next()));
      }
      return new UnresolvedColumnMatch(
          Positions.origin(matched.position(), null),
          matched.form(),
          matched.columns().stream().map(translator::column).toList(),
          partition,
          List.of(
              translator.relation(matched.target()),
              matched.form() == UnresolvedColumnMatch.Form.UPDATE_STAR
                  ? translator.relation(matched.rows())
                  : translator.query(matched.rows())));
    }
    return translator.statement(((SqlCommand.Plain) part).statement());
  }
}
