package dev.aragonite.explain;

import java.util.ArrayList;
import java.util.List;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** Labelled boxes and arrows, written for Graphviz or Mermaid. A label is only ever text. */
@API(status = API.Status.STABLE)
public final class Graph {
  private record Edge(int from, int to, @Nullable String label) {}

  private final boolean leftToRight;
  private final List<String> labels = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();

  /**
   * Makes an empty graph.
   *
   * @param leftToRight false for arrows that point up
   */
  public Graph(boolean leftToRight) {
    this.leftToRight = leftToRight;
  }

  /** Adds a box, and gives its number. */
  public int node(String label) {
    labels.add(label);
    return labels.size() - 1;
  }

  /** Adds an arrow, which is dashed if it has a label. */
  public void edge(int from, int to, @Nullable String label) {
    edges.add(new Edge(from, to, label));
  }

  public String toDot() {
    StringBuilder out =
        new StringBuilder("digraph {\n  rankdir=" + direction() + ";\n  node [shape=box];\n");
    for (int i = 0; i < labels.size(); i++) {
      out.append("  n").append(i).append(" [label=").append(dotText(labels.get(i))).append("];\n");
    }
    for (Edge edge : edges) {
      out.append("  n").append(edge.from).append(" -> n").append(edge.to);
      out.append(edge.label == null ? "" : " [style=dashed, label=" + dotText(edge.label) + "]")
          .append(";\n");
    }
    return out.append("}\n").toString();
  }

  public String toMermaid() {
    StringBuilder out = new StringBuilder("flowchart " + direction() + "\n");
    for (int i = 0; i < labels.size(); i++) {
      out.append("  n").append(i).append('[').append(mermaidText(labels.get(i))).append("]\n");
    }
    for (Edge edge : edges) {
      out.append("  n")
          .append(edge.from)
          .append(edge.label == null ? " --> " : " -.->|" + mermaidText(edge.label) + "| ");
      out.append('n').append(edge.to).append('\n');
    }
    return out.toString();
  }

  private String direction() {
    return leftToRight ? "LR" : "BT";
  }

  private static String dotText(String text) {
    return '"'
        + text.replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("&", "&amp;")
            .replaceAll("\\R", "\\\\n")
        + '"';
  }

  /** Mermaid reads markup, entities and directives inside quotes too. */
  private static String mermaidText(String text) {
    StringBuilder out = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            letter ->
                out.append(
                    letter < ' ' || "\"#<>&`%\\|*:".indexOf(letter) >= 0
                        ? "#" + letter + ";"
                        : Character.toString(letter)));
    return out.append('"').toString();
  }
}
