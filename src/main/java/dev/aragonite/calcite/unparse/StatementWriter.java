package dev.aragonite.calcite.unparse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.rel2sql.RelToSqlConverter;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SqlUserDefinedAggFunction;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/** Calcite's {@code RelToSqlConverter}, kept from the shapes that it would write wrongly. */
public final class StatementWriter extends RelToSqlConverter {
  private static final SqlParserPos POS = SqlParserPos.ZERO;
  private static final int JOIN_TYPE = 2;
  private static final int CONDITION_TYPE = 4;
  private static final int CONDITION = 5;

  private StatementWriter(SqlDialect dialect) {
    super(dialect);
  }

  /** Calcite marks each literal of Unicode with a character set that no database knows. */
  private static final class PlainText extends SqlShuttle {
    @Override
    public SqlNode visit(SqlLiteral literal) {
      return literal.getValue() instanceof NlsString text
              && StandardCharsets.UTF_8.equals(text.getCharset())
          ? SqlLiteral.createCharString(text.getValue(), POS)
          : literal;
    }
  }

  public static String write(RelRoot root, SqlDialect dialect) {
    try {
      SqlNode statement =
          new StatementWriter(dialect)
              .visitRoot(DerivedTable.markInputs(root.project()))
              .asStatement();
      statement.accept(new OwnFunctions());
      return requireNonNull(statement.accept(new PlainText())).toSqlString(dialect).getSql();
    } catch (RuntimeException | AssertionError e) {
      throw ErrorClass.UNSUPPORTED_FEATURE
          .at(Origin.NONE, "Writing this statement as SQL")
          .withHelp(Throwables.getRootCause(e).getMessage())
          .toException();
    }
  }

  /** Refuses the functions that only our engine has. */
  private static final class OwnFunctions extends SqlBasicVisitor<@Nullable Void> {
    private static final String OUR_PACKAGES =
        Origin.class.getPackageName().replaceFirst("tree$", "");

    @Override
    public @Nullable Void visit(SqlCall call) {
      SqlOperator function = call.getOperator();
      if ((function instanceof SqlUserDefinedFunction
              || function instanceof SqlUserDefinedAggFunction)
          && function.getClass().getName().startsWith(OUR_PACKAGES)) {
        throw new UnsupportedOperationException(
            "It needs " + function.getName() + ", a function that only Aragonite's engine has");
      }
      return super.visit(call);
    }
  }

  /** Called by reflection, as all the {@code visit} methods are. */
  public Result visit(DerivedTable table) {
    Result rows = visitInput(table, 0, false, false, Set.of());
    String alias = SqlValidatorUtil.uniquify("input", aliasSet, SqlValidatorUtil.EXPR_SUGGESTER);
    SqlNode from =
        table.getInput() instanceof TableScan ? SqlUtil.stripAs(rows.asFrom()) : rows.asSelect();
    return result(
        SqlStdOperatorTable.AS.createCall(POS, from, new SqlIdentifier(alias, POS)),
        List.of(Clause.FROM),
        alias,
        table.getRowType(),
        Map.of(alias, table.getRowType()));
  }

  /** Calcite writes a projection that changes nothing as a star. */
  @Override
  public Result visit(Project project) {
    Result result = super.visit(project);
    SqlSelect select = result.asSelect();
    if (select.getSelectList().stream()
        .anyMatch(item -> item instanceof SqlIdentifier name && name.isStar())) {
      select.setSelectList(
          new SqlNodeList(
              project.getRowType().getFieldNames().stream()
                  .map(name -> new SqlIdentifier(name, POS))
                  .toList(),
              POS));
    }
    return result;
  }

  /** Calcite writes a comma, whatever the kind of join. */
  @Override
  public Result visit(Correlate correlate) {
    if (!correlate.getJoinType().projectsRight()) {
      throw new UnsupportedOperationException("Calcite's writer has no lateral semi or anti join");
    }
    Result result = super.visit(correlate);
    if (correlate.getJoinType() == JoinRelType.LEFT) {
      SqlJoin join = (SqlJoin) result.asFrom();
      join.setOperand(JOIN_TYPE, JoinType.LEFT.symbol(POS));
      join.setOperand(CONDITION_TYPE, JoinConditionType.ON.symbol(POS));
      join.setOperand(CONDITION, SqlLiteral.createBoolean(true, POS));
    }
    return result;
  }

  @Override
  protected Result visitAntiOrSemiJoin(Join join) {
    throw new UnsupportedOperationException(
        "Calcite's writer may confuse the two sides of a semi or anti join");
  }
}
