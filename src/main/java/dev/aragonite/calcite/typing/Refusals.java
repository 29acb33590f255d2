package dev.aragonite.calcite.typing;

import static org.apache.calcite.util.Static.RESOURCE;

import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.TableArgument;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.tree.Origin;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.runtime.Resources;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** Turns what Calcite's operators throw into diagnostics. */
final class Refusals {
  /** Stands for any argument of a message. */
  private static final String ANY = "\0";

  private static final int ANY_COUNT = 987;

  private Refusals() {}

  /** The message, without the position that a placeholder gave it. */
  static String messageOf(Throwable failure) {
    Throwable cause = failure.getCause();
    Throwable source =
        failure instanceof CalciteContextException && cause != null ? cause : failure;
    return Objects.requireNonNullElse(source.getMessage(), "invalid arguments");
  }

  static Diagnostic of(UnresolvedFunction call, Throwable failure, OperatorRegistry registry) {
    Origin origin = call.origin();
    String message = messageOf(failure);

    List<SqlOperator> overloads = registry.overloads(call).operators();
    Optional<Expression> parameter = call.find(ShimOperands::isUntypedParameter);
    String type =
        argumentOf(message, RESOURCE.unknownIdentifier(ANY), RESOURCE.unknownDatatypeName(ANY));
    String table =
        argumentOf(
            message,
            RESOURCE.tableNameNotFoundDidYouMean(ANY, ANY),
            RESOURCE.tableNameNotFound(ANY),
            RESOURCE.notASequence(ANY));
    if (parameter.isPresent() && isOneOf(message, RESOURCE.dynamicParamIllegal())) {
      return ErrorClass.UNTYPED_PARAMETER.at(parameter.get().origin()).withHelp("Give it a CAST.");
    } else if (isOneOf(message, RESOURCE.cannotCastValue(ANY, ANY))) {
      return ErrorClass.INVALID_CAST.at(origin, message.replace(" NOT NULL", ""));
    } else if (type != null) {
      return ErrorClass.TYPE_NOT_FOUND.at(origin, type);
    } else if (table != null) {
      return ErrorClass.TABLE_NOT_FOUND.at(origin, table);
    } else if (overloads.isEmpty() && isOneOf(message, RESOURCE.validatorUnknownFunction(ANY))) {
      return registry.notFound(call);
    } else if (failure instanceof CalciteException && !isAboutSignature(message)) {
      return ErrorClass.TYPE_MISMATCH.at(origin, message);
    }
    return noMatchingSignature(call, overloads);
  }

  static Diagnostic noMatchingSignature(UnresolvedFunction call, List<SqlOperator> overloads) {
    String given =
        CallClause.argumentsOf(call).stream()
            .map(Refusals::describe)
            .collect(Collectors.joining(", "));
    return ErrorClass.NO_MATCHING_SIGNATURE
        .at(call.origin(), String.join(".", call.name()), given)
        .withHelp(forms(overloads, call.operator()));
  }

  static boolean isAboutSignature(String message) {
    return isOneOf(
        message,
        RESOURCE.canNotApplyOp2Type(ANY, ANY, ANY),
        RESOURCE.validatorUnknownFunction(ANY),
        RESOURCE.invalidArgCount(ANY, ANY_COUNT),
        RESOURCE.wrongNumOfArguments());
  }

  static @Nullable String unknownName(String message) {
    return argumentOf(message, RESOURCE.unknownIdentifier(ANY));
  }

  private static boolean isOneOf(String message, Resources.Inst... resources) {
    return argumentOf(message, resources) != null;
  }

  /**
   * The first argument of a message that one of the resources made, or else null. Calcite's
   * exceptions do not keep their resource, so it is told by its wording in the present locale.
   */
  private static @Nullable String argumentOf(String message, Resources.Inst... resources) {
    for (Resources.Inst resource : resources) {
      String wording =
          Pattern.quote(resource.str()).replaceAll(ANY + "|" + ANY_COUNT, "\\\\E(.*)\\\\Q");
      Matcher match = Pattern.compile(wording, Pattern.DOTALL).matcher(message);
      if (match.matches()) {
        return match.groupCount() == 0 ? "" : match.group(1);
      }
    }
    return null;
  }

  private static String describe(Expression operand) {
    if (operand instanceof NamedArgument named) {
      return named.name() + " => " + describe(named.child());
    }
    return operand instanceof SyntaxOperand
            || operand instanceof TableArgument
            || operand instanceof Lambda
            || ShimOperands.isUntypedParameter(operand)
        ? operand.prettyString()
        : operand.dataType().toString();
  }

  private static @Nullable String forms(
      List<SqlOperator> overloads, @Nullable SqlOperator written) {
    Set<String> forms = new LinkedHashSet<>();
    for (SqlOperator overload : overloads) {
      if (written == null || written.getSyntax() == overload.getSyntax()) {
        forms.addAll(formsOf(overload));
      }
    }
    return forms.isEmpty() ? null : "It takes " + String.join(", ", forms) + ".";
  }

  private static List<String> formsOf(SqlOperator operator) {
    try {
      return operator.getAllowedSignatures().lines().map(form -> form.replace("'", "")).toList();
    } catch (RuntimeException | AssertionError e) {
      // Some operators cannot describe themselves.
      return List.of();
    }
  }
}
