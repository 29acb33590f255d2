package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.dialect.function.Kind;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedField;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.expression.unresolved.UnresolvedLiteral;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Subquery;
import dev.aragonite.tree.NodeKind;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Names a select item that has no alias as PostgreSQL does.
 *
 * <pre>
 * Project [('a + 1), 'count(), CAST('b AS text)]   =>   Project [.. AS `?column?`, .. AS count, .. AS b]
 * </pre>
 */
final class LabelColumns extends AnalyzerRule<Project> {
  private static final Map<String, String> TYPE_NAMES =
      Map.of(
          "boolean", "bool",
          "smallint", "int2",
          "integer", "int4",
          "bigint", "int8",
          "real", "float4",
          "double", "float8",
          "decimal", "numeric",
          "char", "bpchar",
          "varchar", "text",
          "varbinary", "bytea");

  private static final Set<String> KEEP_NAME = Set.of("$a collation", "$a slice");

  LabelColumns() {
    super(Project.class, NodeKind.UNRESOLVED_ALIAS);
  }

  @Override
  protected LogicalPlan apply(Project select, AnalysisContext context) {
    return select.mapExpressions(
        item ->
            item instanceof UnresolvedAlias unnamed
                    && unnamed.writtenName() == null
                    && !unnamed.isBuilt()
                ? unnamed.withName(labelOf(unnamed.child()))
                : item);
  }

  static String labelOf(Expression item) {
    String name = nameOf(item);
    if (name != null) {
      return name;
    } else if (item instanceof UnresolvedLiteral literal) {
      return literal.typeName().toLowerCase(Locale.ROOT);
    } else if (item instanceof Literal literal && Kind.of(literal).isInterval()) {
      return "interval";
    } else if (isA(item, SqlKind.CAST)) {
      String type = item.children().get(1).prettyString().toLowerCase(Locale.ROOT);
      String word = type.replace("`", "").replaceFirst("[ (].*", "");
      return type.contains("time zone")
          ? word + "tz"
          : type.startsWith("varchar(") ? word : TYPE_NAMES.getOrDefault(word, word);
    }
    return isA(item, SqlKind.CASE) ? "case" : "?column?";
  }

  /** The name that a value keeps through casts, subscripts and the ELSE of a CASE. */
  private static @Nullable String nameOf(Expression value) {
    if (value instanceof UnresolvedAttribute column) {
      return column.name();
    } else if (value instanceof UnresolvedField field) {
      return field.name();
    } else if (value instanceof Alias alias) {
      return alias.name();
    } else if (value instanceof WindowExpression) {
      return nameOf(value.children().get(0));
    } else if (value instanceof Subquery query) {
      return switch (query.form()) {
        case SCALAR -> firstLabel(query.plan());
        case EXISTS, ARRAY -> query.form().name().toLowerCase(Locale.ROOT);
        default -> null;
      };
    } else if (!(value instanceof UnresolvedFunction call)) {
      return null;
    } else if (isA(call, SqlKind.CAST)
        || isA(call, SqlKind.ITEM)
        || KEEP_NAME.contains(call.name().get(0))) {
      return nameOf(call.children().get(0));
    } else if (isA(call, SqlKind.CASE)) {
      return nameOf(Util.last(call.children()));
    } else if (isA(call, SqlKind.TRIM)) {
      String side = call.children().get(0).prettyString();
      return side.contains("BOTH") ? "btrim" : side.contains("LEADING") ? "ltrim" : "rtrim";
    } else {
      String name = Util.last(call.name());
      return call.operator() == null
          ? Character.isLetter(name.charAt(0)) || name.charAt(0) == '_'
              ? name.equals("trim") ? "btrim" : name
              : null
          : call.operator() instanceof SqlFunction
                  || isA(call, SqlKind.ROW)
                  || isA(call, SqlKind.ARRAY_VALUE_CONSTRUCTOR)
              ? name.toLowerCase(Locale.ROOT)
              : null;
    }
  }

  private static @Nullable String firstLabel(LogicalPlan query) {
    if (query instanceof Project select && !select.items().isEmpty()) {
      Expression item = select.items().get(0);
      return labelOf(item instanceof UnresolvedAlias unnamed ? unnamed.child() : item);
    }
    return query.children().isEmpty() ? null : firstLabel(query.children().get(0));
  }

  private static boolean isA(Expression value, SqlKind kind) {
    return value instanceof UnresolvedFunction call
        && call.operator() != null
        && call.operator().getKind() == kind;
  }
}
