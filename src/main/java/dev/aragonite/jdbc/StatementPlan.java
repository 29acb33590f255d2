package dev.aragonite.jdbc;

import dev.aragonite.calcite.parse.DeepStack;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Parameter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Sort;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.runtime.Typed;
import org.jspecify.annotations.Nullable;

/** A statement that is ready to run, any number of times. */
final class StatementPlan extends CalcitePrepare.CalciteSignature<Object> {
  /**
   * What JDBC tells about a statement before it runs.
   *
   * @param origins for each column, the qualified name of the table column that it is, or null
   */
  record Description(
      String sql,
      Meta.StatementType type,
      RelDataType rowType,
      List<? extends @Nullable List<String>> origins,
      List<RelDataTypeField> parameters,
      List<Diagnostic> warnings) {}

  /** What a plan's last operator does in a database. */
  enum RemoteRole {
    NONE,
    /** Each row of one query that a database runs is a row of the result. */
    ONE_QUERY,
    WRITE
  }

  /**
   * Compiled code.
   *
   * @param constants objects that the code fetches from its data context by name
   * @param rowCounts the parameters that are an OFFSET or a FETCH
   */
  record Code(
      Bindable<Object> bindable,
      Map<String, Object> constants,
      List<RelCollation> collations,
      RemoteRole role,
      Set<Integer> rowCounts) {
    Code(Bindable<Object> bindable, Map<String, Object> constants, List<RelCollation> collations) {
      this(bindable, constants, collations, RemoteRole.NONE, Set.of());
    }

    /**
     * This code, which holds on to the plan: it finds the plan's Java functions only while they are
     * alive.
     */
    Code keeping(LogicalPlan plan) {
      Map<String, Object> kept = new HashMap<>(constants);
      kept.put("aragonite.plan", plan);
      return new Code(bindable, kept, collations, role, rowCountsOf(plan));
    }

    private static Set<Integer> rowCountsOf(LogicalPlan plan) {
      Set<Integer> indexes = new HashSet<>();
      DeepStack.run(
          () ->
              plan.transformUpWithSubqueries(
                  NodeKind.PARAMETER,
                  operator -> {
                    if (operator instanceof Sort sort) {
                      for (Expression count : Arrays.asList(sort.offset(), sort.fetch())) {
                        if (count instanceof Parameter parameter) {
                          indexes.add(parameter.index());
                        }
                      }
                    }
                    return operator;
                  }));
      return indexes;
    }

    /** Code that gives one value. */
    static Code of(Supplier<Object> value) {
      return new Code(data -> Linq4j.singletonEnumerable(value.get()), Map.of(), List.of());
    }
  }

  private final Description description;
  private final Code code;
  private volatile Map.@Nullable Entry<Map<Integer, RelDataType>, StatementPlan> widened;

  StatementPlan(CalcitePrepare.Context context, Description description, Code code) {
    this(
        context,
        description,
        code,
        new JdbcTypes(context.getTypeFactory())
            .columns(description.rowType(), description.origins()));
  }

  private StatementPlan(
      CalcitePrepare.Context context,
      Description description,
      Code code,
      List<ColumnMetaData> columns) {
    super(
        description.sql(),
        description.parameters().stream().map(JdbcTypes::parameter).toList(),
        code.constants(),
        description.rowType(),
        columns,
        Meta.CursorFactory.deduce(columns, rowClass(code.bindable())),
        context.getRootSchema(),
        code.collations(),
        -1,
        code.bindable(),
        description.type());
    this.description = description;
    this.code = code;
  }

  private static Class<?> rowClass(Bindable<Object> bindable) {
    return bindable instanceof Typed typed && typed.getElementType() instanceof Class<?> type
        ? type
        : Object[].class;
  }

  /** False for DML and DDL, which give an update count. */
  boolean returnsRows() {
    return statementType == Meta.StatementType.SELECT;
  }

  /** Refuses a write, for a caller who expects rows. */
  void checkReturnsRows() {
    if (!returnsRows()) {
      throw ErrorClass.NOT_A_QUERY.at(Origin.NONE).withHelp("Call executeUpdate").toException();
    }
  }

  boolean isOneRemoteQuery() {
    return code.role() == RemoteRole.ONE_QUERY;
  }

  boolean writesDatabase() {
    return code.role() == RemoteRole.WRITE;
  }

  boolean countsRows(int parameter) {
    return code.rowCounts().contains(parameter);
  }

  /**
   * The plan to run with these values: this one, unless a value needs a wider type than its place
   * gave it, as 1.5 does in {@code n * ?}. The last such plan is kept.
   */
  StatementPlan taking(
      List<TypedValue> values, RelDataTypeFactory types, Supplier<Preparation> anew) {
    Map<Integer, RelDataType> wider = new HashMap<>();
    for (int i = 0; i < Math.min(values.size(), parameterTypes().size()); i++) {
      RelDataType type =
          values.get(i) == null || countsRows(i)
              ? null
              : ParameterValues.widerType(values.get(i), parameterTypes().get(i).getType(), types);
      if (type != null) {
        wider.put(i, types.createTypeWithNullability(type, true));
      }
    }
    if (wider.isEmpty() || description.sql().isEmpty()) {
      return this;
    }
    Map.Entry<Map<Integer, RelDataType>, StatementPlan> last = widened;
    if (last == null || !last.getKey().equals(wider)) {
      last = Map.entry(wider, anew.get().prepare(description.sql(), wider));
      widened = last;
    }
    return last.getValue();
  }

  List<Diagnostic> warnings() {
    return description.warnings();
  }

  List<RelDataTypeField> parameterTypes() {
    return description.parameters();
  }
}
