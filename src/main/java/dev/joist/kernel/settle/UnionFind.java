package dev.joist.kernel.settle;

import java.util.Arrays;

/** Disjoint sets of numbers. A set is known by its least. */
final class UnionFind {
  private final int[] parents;

  UnionFind(int count) {
    parents = new int[count];
    Arrays.setAll(parents, number -> number);
  }

  int find(int number) {
    int at = number;
    while (parents[at] != at) {
      parents[at] = parents[parents[at]];
      at = parents[at];
    }
    return at;
  }

  void unite(int one, int other) {
    int first = find(one);
    int second = find(other);
    parents[Math.max(first, second)] = Math.min(first, second);
  }
}
