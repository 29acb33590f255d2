package dev.aragonite.crosscheck;

import dev.aragonite.calcite.ValidatorConfigs;
import dev.aragonite.calcite.compat.HiddenFields;
import dev.aragonite.calcite.parse.StatementParser;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.jdbc.CalciteSchema.FunctionEntry;
import org.apache.calcite.jdbc.CalciteSchema.FunctionEntryImpl;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.CalciteSqlValidator;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.TableMacro;
import org.apache.calcite.schema.TranslatableTable;
import org.apache.calcite.schema.impl.LongSchemaVersion;
import org.apache.calcite.schema.impl.ViewTable;
import org.apache.calcite.schema.impl.ViewTableMacro;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.NameMap;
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
    return validateWithCalcite(statement, rootSchema(), context.getDefaultSchemaPath());
  }

  private Optional<RelDataType> validateWithCalcite(
      SqlNode statement, CalciteSchema root, List<String> schemaPath) {
    CalciteConnectionConfig config = context.config();
    CalciteCatalogReader catalog =
        new CalciteCatalogReader(root, schemaPath, context.getTypeFactory(), config);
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

  /** The catalog for Calcite, which would type a view by its default type system. */
  CalciteSchema rootSchema() {
    CalciteSchema root = context.getRootSchema().createSnapshot(new LongSchemaVersion(0));
    if (context.getTypeFactory().getTypeSystem() != RelDataTypeSystem.DEFAULT) {
      retypeViews(root);
    }
    return root;
  }

  private void retypeViews(CalciteSchema snapshot) {
    NameMap<FunctionEntry> functions = new NameMap<>();
    for (Object each : HiddenFields.nullaryFunctions(snapshot).map().values()) {
      FunctionEntry entry = (FunctionEntry) each;
      functions.put(
          entry.name,
          entry.getFunction() instanceof ViewTableMacro view && !entry.isMaterialization()
              ? new FunctionEntryImpl(snapshot, entry.name, new RetypedView(view, snapshot.root()))
              : entry);
    }
    HiddenFields.setNullaryFunctions(snapshot, functions);
    HiddenFields.addedSchemas(snapshot).forEach(this::retypeViews);
  }

  private final class RetypedView implements TableMacro {
    private final ViewTableMacro macro;
    private final CalciteSchema root;

    RetypedView(ViewTableMacro macro, CalciteSchema root) {
      this.macro = macro;
      this.root = root;
    }

    @Override
    public List<FunctionParameter> getParameters() {
      return List.of();
    }

    @Override
    public TranslatableTable apply(List<? extends @Nullable Object> arguments) {
      TranslatableTable table = macro.apply(arguments);
      if (table.getClass() != ViewTable.class) {
        return table;
      }
      ViewTable view = (ViewTable) table;
      SqlNode query = new StatementParser(SqlParser.config()).parse(view.getViewSql());
      RelDataType row = validateWithCalcite(query, root, view.getSchemaPath()).orElseThrow();
      return new ViewTable(
          Object[].class,
          RelDataTypeImpl.proto(row),
          view.getViewSql(),
          view.getSchemaPath(),
          view.getViewPath());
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
