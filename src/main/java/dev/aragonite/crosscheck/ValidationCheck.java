package dev.aragonite.crosscheck;

import dev.aragonite.calcite.ValidatorConfigs;
import dev.aragonite.calcite.parse.StatementParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.CalciteSqlValidator;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Compares what Aragonite made of a statement with stock Calcite's validation of it. */
public final class ValidationCheck {
  private static final int MOST_COLUMNS_SHOWN = 10;

  private final CalcitePrepare.Context context;
  private final Duration timeout;

  /**
   * A check against one state of a connection's catalog.
   *
   * @param timeout how long to wait for stock Calcite
   */
  public ValidationCheck(CalcitePrepare.Context context, Duration timeout) {
    this.context = context;
    this.timeout = timeout;
  }

  /** Checks a statement that Aragonite accepted with this row type. */
  public Comparison compare(String sql, RelDataType rowType) {
    return compare(sql, new Outcome.Accepted<>(Optional.of(rowType)));
  }

  /** Checks a statement that Aragonite refused. */
  public Comparison compareRefusal(String sql, Throwable error) {
    return compare(sql, Outcome.refused(error));
  }

  private Comparison compare(String sql, Outcome<Optional<RelDataType>> aragonite) {
    return Outcome.compare(
        aragonite,
        Quarantine.run(timeout, () -> new Outcome.Accepted<>(validateWithCalcite(sql))),
        (ours, theirs) -> {
          List<String> differences =
              theirs.map(type -> differences(ours.orElseThrow(), type)).orElse(List.of());
          return new Comparison(
              differences.isEmpty() ? Verdict.BOTH_ACCEPT : Verdict.ROW_TYPES_DIFFER, differences);
        });
  }

  /**
   * The row type of a query, or nothing for DML. The text is parsed anew: Calcite edits the tree.
   */
  private Optional<RelDataType> validateWithCalcite(String sql) {
    SqlNode statement = withoutExplain(StatementParser.of(context.config()).parse(sql));
    CalcitePrepare.Dummy.push(context);
    return validateWithCalcite(statement, context.getDefaultSchemaPath());
  }

  private Optional<RelDataType> validateWithCalcite(SqlNode statement, List<String> schemaPath) {
    CalciteConnectionConfig config = context.config();
    CalciteCatalogReader catalog =
        new CalciteCatalogReader(
            context.getRootSchema(), schemaPath, context.getTypeFactory(), config) {
          @Override
          public Prepare.@Nullable PreparingTable getTable(List<String> names) {
            Prepare.PreparingTable table = super.getTable(names);
            return table instanceof RelOptTableImpl found ? retyped(found) : table;
          }
        };
    SqlValidator validator =
        new CalciteSqlValidator(
            SqlOperatorTables.chain(
                config.fun(SqlOperatorTable.class, SqlStdOperatorTable.instance()), catalog),
            catalog,
            context.getTypeFactory(),
            ValidatorConfigs.forConnection(SqlValidator.Config.DEFAULT, config)) {
          @Override
          public RelDataType deriveType(SqlValidatorScope scope, SqlNode expression) {
            Quarantine.checkWanted();
            return super.deriveType(scope, expression);
          }
        };
    SqlNode validated = validator.validate(statement);
    return validated.isA(SqlKind.DML)
        ? Optional.empty()
        : Optional.of(validator.getValidatedNodeType(validated));
  }

  /** Calcite types a view with its default type system, whatever the connection's is. */
  private RelOptTableImpl retyped(RelOptTableImpl table) {
    ViewTable view = table.unwrap(ViewTable.class);
    if (view == null || context.getTypeFactory().getTypeSystem() == RelDataTypeSystem.DEFAULT) {
      return table;
    }
    try {
      SqlNode query = SqlParser.create(view.getViewSql()).parseQuery();
      return validateWithCalcite(query, view.getSchemaPath()).map(table::copy).orElse(table);
    } catch (SqlParseException e) {
      // A host's own view, which only the host can read.
      return table;
    }
  }

  static SqlNode withoutExplain(SqlNode statement) {
    return statement instanceof SqlExplain explain ? explain.getExplicandum() : statement;
  }

  private List<String> differences(RelDataType aragonite, RelDataType calcite) {
    if (aragonite.getFieldCount() != calcite.getFieldCount()) {
      return List.of(
          "Aragonite has %d columns, Calcite %d"
              .formatted(aragonite.getFieldCount(), calcite.getFieldCount()));
    }
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < aragonite.getFieldCount() && differences.size() < MOST_COLUMNS_SHOWN; i++) {
      String ours = describe(aragonite.getFieldList().get(i));
      String theirs = describe(calcite.getFieldList().get(i));
      if (!ours.equals(theirs)) {
        differences.add(
            "column %d is %s in Aragonite, %s in Calcite".formatted(i + 1, ours, theirs));
      }
    }
    return differences;
  }

  private String describe(RelDataTypeField column) {
    return column.getName()
        + " "
        + context.getTypeFactory().toSql(column.getType()).getFullTypeString();
  }
}
