package dev.aragonite.jdbc;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.plan.LogicalPlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.type.RelDataType;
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

  /**
   * Compiled code.
   *
   * @param constants objects that the code fetches from its data context by name
   */
  record Code(
      Bindable<Object> bindable, Map<String, Object> constants, List<RelCollation> collations) {
    /**
     * This code, which holds on to the plan: it finds the plan's Java functions only while they are
     * alive.
     */
    Code keeping(LogicalPlan plan) {
      Map<String, Object> kept = new HashMap<>(constants);
      kept.put("aragonite.plan", plan);
      return new Code(bindable, kept, collations);
    }

    /** Code that gives one value. */
    static Code of(Supplier<Object> value) {
      return new Code(data -> Linq4j.singletonEnumerable(value.get()), Map.of(), List.of());
    }
  }

  private final Description description;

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

  List<Diagnostic> warnings() {
    return description.warnings();
  }

  List<RelDataTypeField> parameterTypes() {
    return description.parameters();
  }
}
