package dev.aragonite.analysis.rules.generator;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.analysis.rules.CommonColumns;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.from.Generate;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.DynamicRecordType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Gives a Generate its columns, under their aliases or else the generator's own names.
 *
 * <pre>
 * Generate posexplode(nums#1) []  =>  Generate posexplode(nums#1) [pos#2, col#3]
 * </pre>
 */
public final class ResolveGenerate extends AnalyzerRule<Generate> {
  private static final int MOST_STACKED_ROWS = 100_000;

  public ResolveGenerate() {
    super(Generate.class);
  }

  @Override
  protected LogicalPlan apply(Generate generate, AnalysisContext context) {
    if (!generate.appended().isEmpty() || !generate.expressionsResolved()) {
      return generate;
    }
    List<Expression> operands = new ArrayList<>(generate.expressions());
    if (operands.size() == 1
        && operands.get(0) instanceof NamedArgument argument
        && argument
            .name()
            .equalsIgnoreCase(generate.form() == Generator.Form.INLINE ? "input" : "collection")) {
      return generate.withExpressions(argument.children());
    } else if (ErrorExpression.isAmong(operands)) {
      return failed(generate);
    }
    List<Attribute> columns =
        generate.form() == Generator.Form.STACK
            ? stacked(generate, operands, context)
            : exploded(generate, context);
    List<String> aliases = generate.aliases();
    if (columns.isEmpty()) {
      return failed(generate);
    } else if (!aliases.isEmpty() && aliases.size() != columns.size()) {
      context.report(
          ErrorClass.COLUMN_ALIAS_COUNT.at(
              generate.origin(), generate.clauseName(), columns.size(), aliases.size()));
      return failed(generate);
    }
    List<Attribute> named = new ArrayList<>();
    for (Attribute column : columns) {
      named.add(
          column
              .withName(aliases.isEmpty() ? column.name() : aliases.get(named.size()))
              .withNullability(column.nullable() || generate.isOuter(), context.types()));
    }
    return generate.withColumns(operands, named);
  }

  /** Columns that silence whatever reads them. */
  private static Generate failed(Generate generate) {
    List<String> names =
        generate.aliases().isEmpty()
            ? List.of(DynamicRecordType.DYNAMIC_STAR_PREFIX)
            : generate.aliases();
    return generate.withColumns(
        generate.expressions(),
        names.stream().<Attribute>map(name -> AttributeReference.of(name, Types.ERROR)).toList());
  }

  private static List<Attribute> exploded(Generate generate, AnalysisContext context) {
    Types types = context.types();
    List<Attribute> columns = new ArrayList<>();
    if (generate.expressions().size() == 1) {
      RelDataType type = generate.expressions().get(0).dataType();
      RelDataType element = type.getComponentType();
      if (generate.form() == Generator.Form.INLINE) {
        if (element != null && element.isStruct()) {
          element
              .getFieldList()
              .forEach(
                  field ->
                      columns.add(
                          AttributeReference.of(
                              field.getName(),
                              element.isNullable()
                                  ? types.withNullability(field.getType(), true)
                                  : field.getType())));
        }
      } else if (element != null) {
        columns.add(AttributeReference.of("col", element));
      } else if (type.getKeyType() != null) {
        columns.add(AttributeReference.of("key", type.getKeyType()));
        columns.add(AttributeReference.of("value", requireNonNull(type.getValueType())));
      }
    }
    if (columns.isEmpty()) {
      context.report(
          Builtins.mismatch(generate.origin(), generate.clauseName(), generate.expressions())
              .withHelp(
                  generate.form() == Generator.Form.INLINE
                      ? "It takes an array of structs."
                      : "It takes an array or a map."));
    } else if (generate.form() == Generator.Form.POSEXPLODE) {
      columns.add(0, AttributeReference.of("pos", types.of(SqlTypeName.INTEGER)));
    }
    return columns;
  }

  /** Casts each of the operands to the type of the column that it goes into. */
  private static List<Attribute> stacked(
      Generate generate, List<Expression> operands, AnalysisContext context) {
    long rows = operands.size() < 2 ? 0 : countOf(operands.get(0));
    if (rows < 1 || rows > MOST_STACKED_ROWS) {
      context.report(
          ErrorClass.INVALID_CALL.at(
              generate.origin(),
              generate.clauseName(),
              "takes a constant number of rows, from 1 to "
                  + MOST_STACKED_ROWS
                  + ", and then values"));
      return List.of();
    }
    List<Expression> cells = operands.subList(1, operands.size());
    int width = (int) ((cells.size() + rows - 1) / rows);
    List<Attribute> columns = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      List<Expression> values = new ArrayList<>();
      for (int cell = column; cell < cells.size(); cell += width) {
        values.add(cells.get(cell));
      }
      RelDataType type = CommonColumns.strictTypeOf("stack", column, values, context);
      for (int cell = column; cell < cells.size(); cell += width) {
        cells.set(cell, CommonColumns.cast(cells.get(cell), type, context));
      }
      columns.add(
          AttributeReference.of(
              "col" + column,
              values.size() < rows ? context.types().withNullability(type, true) : type));
    }
    return columns;
  }

  private static long countOf(Expression count) {
    if (!count.foldable() || !SqlTypeUtil.isIntType(count.dataType())) {
      return 0;
    }
    Object value = count instanceof Literal literal ? literal.value() : count.eval(InputRow.EMPTY);
    return value instanceof Number number ? number.longValue() : 0;
  }
}
