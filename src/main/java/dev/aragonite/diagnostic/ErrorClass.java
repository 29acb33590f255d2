package dev.aragonite.diagnostic;

import dev.aragonite.tree.Origin;
import java.util.Locale;
import org.apiguardian.api.API;

/** Each kind of mistake, with a stable name, a SQLSTATE and the template of its message. */
@API(status = API.Status.STABLE)
public enum ErrorClass {
  // Syntax and limits
  PARSE_ERROR("42601", "%s"),
  LIMIT_EXCEEDED("54001", "%s is past the limit of %s"),
  UNSUPPORTED_FEATURE("0A000", "%s is not supported"),
  CANCELLED("57014", "The statement was cancelled"),
  TIMED_OUT("HYT00", "The statement ran past its timeout of %s s"),
  OUT_OF_MEMORY("53200", "The statement needs more memory than the JVM has"),
  PARAMETER_MISMATCH("22005", "The value of parameter %s does not fit its type, %s"),
  INVALID_ROW_COUNT("2201W", "Parameter %s is a number of rows, so it cannot be NULL or negative"),
  UNBOUND_PARAMETER("07001", "Parameter %s has no value"),
  CROSS_CHECK_WARNING("01X01", "Cross-check: %s"),
  CROSS_CHECK_FAILED("XX0C1", "Cross-check: %s"),
  RULES_DO_NOT_SETTLE("XX000", "Batch '%s' does not settle; these rules keep firing: %s"),
  MISSING_INPUT("42703", "Column '%s' is not in the input of the %s that reads it"),
  INTERNAL_ERROR("XX000", "Internal error: %s"),

  // Relations
  TABLE_NOT_FOUND("42P01", "Table '%s' not found"),
  DUPLICATE_RELATION_NAME("42712", "Duplicate relation name '%s' in %s"),
  COLUMN_ALIAS_COUNT("42P10", "'%s' has %s columns, but %s names are given"),
  DUPLICATE_COLUMN_NAME("42701", "Duplicate name '%s' in %s"),
  RECURSIVE_VIEW("42P17", "View '%s' is defined in terms of itself: %s"),
  INVALID_RECURSION("42P19", "Recursive query '%s' %s"),
  FROM_REQUIRED("42601", "SELECT must have a FROM clause"),
  WRONG_KIND_OF_TABLE("42809", "'%s' %s"),
  INVALID_SAMPLE("2202H", "A TABLESAMPLE takes from 0 to 100 percent of the rows"),
  INVALID_STREAM("42000", "%s"),
  INVALID_PATTERN("42601", "%s"),
  INVALID_SKIP("22000", "AFTER MATCH cannot skip to '%s', which %s"),
  FILTER_REQUIRED("42000", "Column '%s' of this table must be filtered in a WHERE or HAVING"),

  // Names
  COLUMN_NOT_FOUND("42703", "Column '%s' not found"),
  AMBIGUOUS_TABLE("42P09", "Name '%s' is ambiguous: it may be %s"),
  AMBIGUOUS_COLUMN("42702", "Column '%s' is ambiguous"),
  FIELD_NOT_FOUND("42703", "Field '%s' not found in '%s'"),
  INVALID_STAR("42601", "%s"),
  ORDINAL_OUT_OF_RANGE("42P10", "Position %s is not in the select list, which has %s columns"),

  // Functions and types
  FUNCTION_NOT_FOUND("42883", "Function '%s' not found"),
  NO_MATCHING_SIGNATURE("42883", "Cannot apply '%s' to (%s)"),
  INVALID_CALL("42809", "'%s' %s"),
  INVALID_CAST("42846", "%s"),
  INVALID_LITERAL("22023", "%s"),
  TYPE_NOT_FOUND("42704", "Type '%s' not found"),
  TYPE_MISMATCH("42804", "%s"),
  UNTYPED_PARAMETER("42P18", "The type of this parameter cannot be inferred"),
  CONDITION_NOT_BOOLEAN("42804", "The %s condition must be BOOLEAN, not %s"),

  // Generators, pivots and hints
  MISPLACED_GENERATOR("42601", "A generator must be a whole select item; it is not allowed in %s"),
  INVALID_PIVOT("42803", "%s"),
  INVALID_HINT("42601", "Hint '%s' %s"),
  HINT_IGNORED("01X02", "Hint '%s' %s"),

  // Joins, set operations and subqueries
  INVALID_JOIN("42601", "%s"),
  COLUMN_COUNT_MISMATCH("42601", "%s needs %s columns here, not %s"),
  INCOMPATIBLE_COLUMN_TYPES("42804", "Column %s of %s has no common type: %s"),

  // Writing
  NOT_WRITABLE("42809", "'%s' cannot be written: %s"),
  GENERATED_COLUMN("428C9", "Column '%s' is computed, so it cannot be given a value"),
  NULL_NOT_ALLOWED("23502", "Column '%s' does not allow NULL"),
  CANNOT_ASSIGN("42804", "Column '%s' of type %s cannot take a value of type %s"),
  VALUE_TOO_LONG("22001", "The value is too long for column '%s' of type %s"),
  VIEW_CONSTRAINT_VIOLATED("44000", "This value of column '%s' may put the row outside view '%s'"),

  // Definitions
  ALREADY_EXISTS("42710", "'%s' already exists"),
  OBJECT_NOT_FOUND("42704", "%s '%s' not found"),
  INVALID_DEFINITION("42P16", "%s"),
  DEPENDENT_OBJECT("2BP01", "'%s' is needed by '%s'"),
  INVALID_VIEW("42P17", "View '%s' no longer fits what it reads: %s"),
  UNKNOWN_COLUMNS("55000", "The columns of '%s' are not known: %s"),
  UNKNOWN_ROWS("55000", "The rows of '%s' are not known: %s"),
  CONSTRAINT_VIOLATED("23000", "A row of '%s' does not meet %s"),
  MERGE_MATCHES_TWICE("21000", "MERGE would change a row of '%s' more than once"),

  // Transactions
  READ_ONLY("25006", "The connection is read-only"),
  NOT_A_QUERY("07005", "The statement returns no rows, so executeQuery does not run it"),
  NOT_IN_TRANSACTION("25000", "%s cannot be part of a transaction, and auto-commit is off"),
  NO_TRANSACTION("25000", "Auto-commit is on, so there is no transaction to end"),
  TRANSACTION_ROLLED_BACK("40000", "The transaction was rolled back when a statement failed"),
  RESULT_ENDED("24000", "The rows cannot be read after the end of their transaction"),

  // Java values
  CANNOT_UP_CAST("42846", "'%s' of type %s cannot safely take a value of type %s"),
  NULL_FOR_PRIMITIVE("22004", "'%s' is of a primitive type, but its value is NULL"),

  // Grouping, ordering and windows
  NOT_GROUPED("42803", "Expression '%s' is not being grouped"),
  MISPLACED_AGGREGATE("42803", "An aggregate function is not allowed in %s"),
  INVALID_GROUPING("42803", "%s"),
  ROLLED_UP_COLUMN("42803", "Rolled-up column '%s' is not allowed in %s"),
  INVALID_MEASURE("42803", "Measure '%s' %s"),
  MISPLACED_MEASURE("42803", "A measure cannot be defined in %s"),
  ORDER_BY_NOT_SELECTED("42P10", "With SELECT DISTINCT, ORDER BY '%s' must be in the select list"),
  MISPLACED_WINDOW("42P20", "A window function is not allowed in %s"),
  WINDOW_NOT_FOUND("42704", "Window '%s' not found"),
  INVALID_WINDOW("42P20", "%s");

  private final String sqlState;
  private final String template;

  ErrorClass(String sqlState, String template) {
    this.sqlState = sqlState;
    this.template = template;
  }

  public String sqlState() {
    return sqlState;
  }

  /** An error of this class, with the arguments put into its message. */
  public Diagnostic at(Origin origin, Object... arguments) {
    return new Diagnostic(this, String.format(Locale.ROOT, template, arguments), origin, null);
  }
}
