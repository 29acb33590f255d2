package dev.aragonite.session;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LocalRelation;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.ObjectKind;
import dev.aragonite.plan.command.ObjectName;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * One statement as it takes effect, and the look-ups that all kinds of statement share.
 *
 * @param pretence why the rows that it writes will not be known; null if it really runs
 */
record Step(Definitions session, SessionReader reader, Host host, @Nullable String pretence) {
  Journal journal() {
    return session.journal;
  }

  Resolver resolver() {
    return reader.resolver();
  }

  boolean bindsEarly() {
    return session.conventions().bindsEarly();
  }

  AnalyzedQuery analyze(LogicalPlan plan) {
    return host.converters().apply(reader.fresh()).analyze(plan);
  }

  List<@Nullable Object[]> rows(AnalyzedQuery query) {
    return host.runner().apply(query);
  }

  /** Computes values over rows of a table's shape. */
  List<@Nullable Object[]> compute(
      TableShape shape,
      List<@Nullable Object[]> rows,
      @Nullable Expression condition,
      List<Expression> values) {
    for (Expression value :
        Nodes.concat(values, condition == null ? List.of() : List.of(condition))) {
      for (UnresolvedAttribute name : value.collect(UnresolvedAttribute.class)) {
        int position = shape.positionOf(name.name());
        if (position >= 0) {
          StoredValues.checkRead(shape, position);
        }
      }
    }
    LogicalPlan input = new LocalRelation(shape.rowType(), rows, types());
    return rows.isEmpty()
        ? rows
        : rows(
            analyze(
                new Project(
                    Origin.NONE,
                    values.stream().map(value -> Alias.of(value, "$value")).toList(),
                    condition == null ? input : new Filter(Origin.NONE, condition, input))));
  }

  Types types() {
    return host.converters().apply(reader).types();
  }

  RelDataType nullable(RelDataType type, boolean nullable) {
    // Calcite would make a struct's fields NOT NULL with it.
    return type.isStruct() && !nullable
        ? type
        : reader.getTypeFactory().createTypeWithNullability(type, nullable);
  }

  /** Refuses, unless this is only pretence. */
  void refuse(Origin origin, String what, String help) {
    if (pretence == null) {
      throw ErrorClass.UNSUPPORTED_FEATURE.at(origin, what).withHelp(help).toException();
    }
  }

  void refuseForHost(ObjectName name) {
    refuse(
        name.origin(),
        "Changing '" + name + "', which is not this connection's own,",
        "Definitions are kept in the connection's memory, and never reach a database");
  }

  /** Where an object is made. */
  Namespace home(ObjectName name, Action.Lifetime lifetime) {
    if (lifetime == Action.Lifetime.GLOBAL) {
      return session.global;
    }
    boolean isTemporary = lifetime == Action.Lifetime.TEMPORARY;
    for (Namespace namespace : reader.namespaces(name.qualifiers())) {
      boolean isNamed = !name.qualifiers().isEmpty();
      if (namespace.isTemporary()
          ? isTemporary || isNamed
          : !isTemporary && (isNamed || !namespace.path.isEmpty())) {
        if (namespace.isDatabase()) {
          refuseForHost(name);
        }
        return namespace;
      }
    }
    if (isTemporary || name.qualifiers().isEmpty()) {
      throw invalid(
          name.origin(),
          isTemporary
              ? "A temporary object is in no schema"
              : "No schema of the search path exists, to create '" + name + "' in");
    }
    throw noSchema(new ObjectName(name.origin(), name.qualifiers()));
  }

  /** A schema itself, where the reader may have a snapshot of it. */
  @Nullable CalciteSchema schema(List<String> path) {
    return SqlValidatorUtil.getSchema(session.root, path, reader.nameMatcher());
  }

  AnalysisException noSchema(ObjectName name) {
    return ErrorClass.OBJECT_NOT_FOUND
        .at(name.origin(), "Schema", name)
        .withHelp(Suggestions.didYouMean(name.last(), session.root.getSubSchemaMap().keySet()))
        .toException();
  }

  static AnalysisException invalid(Origin origin, String message) {
    return ErrorClass.INVALID_DEFINITION.at(origin, message).toException();
  }

  static AnalysisException taken(ObjectName name) {
    return ErrorClass.ALREADY_EXISTS.at(name.origin(), name).toException();
  }

  /** Whether a CREATE is to go on, given whether its name is taken. */
  static boolean mayCreate(Action.Head head, boolean exists) {
    if (exists && head.ifExists() == Action.IfExists.FAIL) {
      throw taken(head.name());
    }
    return !exists || head.ifExists() == Action.IfExists.REPLACE;
  }

  SessionReader.Found existing(ObjectName name) {
    SessionReader.Found found = reader.find(name.parts(), true);
    if (found == null) {
      // The analyzer has the better message.
      read(name);
      throw ErrorClass.TABLE_NOT_FOUND.at(name.origin(), name).toException();
    }
    return found;
  }

  /** The relation as a query would read it. */
  LogicalPlan read(ObjectName name) {
    return analyze(new UnresolvedRelation(name.origin(), name.parts())).plan();
  }

  /** A table that is to be changed. To pretend, a host's table gives way to one of its shape. */
  OwnTable table(ObjectName name) {
    SessionReader.Found found = existing(name);
    if (found.own() instanceof OwnTable table) {
      return table;
    }
    LogicalPlan relation = read(name);
    if (found.own() != null) {
      throw ErrorClass.WRONG_KIND_OF_TABLE.at(name.origin(), name, "is not a table").toException();
    }
    refuseForHost(name);
    OwnTable table = new OwnTable(ObjectKind.TABLE, found.namespace(), found.name(), reader);
    TableEditor editor = new TableEditor(table, this, null);
    editor.addColumnsOf(relation, name.origin());
    editor.finish();
    table.isHosts = true;
    table.forgetRows(requireNonNull(pretence), journal());
    hide(found);
    found.namespace().put(found.name(), table, journal());
    return table;
  }

  void hide(SessionReader.Found hosts) {
    journal().setMember(session.droppedFromHost, reader.key(hosts.namespace(), hosts.name()), true);
  }
}
