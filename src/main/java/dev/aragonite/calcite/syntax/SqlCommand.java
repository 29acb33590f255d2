package dev.aragonite.calcite.syntax;

import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Conventions;
import dev.aragonite.plan.write.UnresolvedColumnMatch;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlUpdate;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The parse tree of a {@link Command}. It prints as it was written. */
public final class SqlCommand extends SqlCall {
  private static final SqlOperator DEFINITION =
      new SqlSpecialOperator("COMMAND", SqlKind.OTHER_DDL);
  private static final SqlOperator WRITE = new SqlSpecialOperator("WRITE", SqlKind.MERGE);

  /** A query or a write that is part of a command, and what its plan is made with. */
  public sealed interface Part {}

  /** A query, or a write that Calcite has a node for. */
  public record Plain(SqlNode statement) implements Part {}

  /**
   * See {@link UnresolvedColumnMatch}.
   *
   * @param rows a query, or an item of FROM
   * @param partition calls of {@code =}
   */
  public record Matched(
      UnresolvedColumnMatch.Form form,
      SqlParserPos position,
      SqlNode target,
      List<SqlNode> columns,
      List<SqlCall> partition,
      SqlNode rows)
      implements Part {}

  /** An UPDATE, or with no assignments a DELETE, of the right side of a join. */
  public record Joined(SqlParserPos position, SqlNode join, @Nullable SqlUpdate assignments)
      implements Part {}

  /** What the action refers to by position; each type is a cast of NULL. */
  public record Operands(List<SqlNode> types, List<SqlNode> formulas, List<Part> parts) {}

  private final String text;
  private final Action action;
  private final Conventions conventions;
  private final Operands operands;

  public SqlCommand(
      SqlParserPos position,
      String text,
      Action action,
      Conventions conventions,
      Operands operands) {
    super(position);
    this.text = text;
    this.action = action;
    this.conventions = conventions;
    this.operands = operands;
  }

  public Action action() {
    return action;
  }

  public Conventions conventions() {
    return conventions;
  }

  public Operands operands() {
    return operands;
  }

  @Override
  public SqlOperator getOperator() {
    return action instanceof Action.Writes ? WRITE : DEFINITION;
  }

  @Override
  public List<SqlNode> getOperandList() {
    return List.of();
  }

  @Override
  public SqlNode clone(SqlParserPos position) {
    return new SqlCommand(position, text, action, conventions, operands);
  }

  @Override
  public void unparse(SqlWriter writer, int leftPrecedence, int rightPrecedence) {
    writer.literal(text);
  }
}
