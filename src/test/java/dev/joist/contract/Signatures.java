package dev.joist.contract;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.annotations.Internal;

/** Spells out what callers can rely on in a public class, one fact a line. */
final class Signatures {
  private Signatures() {}

  /** Takes ArchUnit's view of a class, since reflection cannot see Beam's {@link Internal}. */
  static List<String> of(JavaClass imported) {
    Class<?> type = imported.reflect();
    List<String> lines = new ArrayList<>(List.of(type.toGenericString()));
    addSupertypes(type.getName(), type, lines);
    promised(imported.getConstructors())
        .forEach(each -> lines.add(each.reflect().toGenericString()));
    promised(imported.getMethods())
        .forEach(each -> lines.add(each.reflect().toGenericString().replace(" final ", " ")));
    promised(imported.getFields()).forEach(each -> lines.add(each.reflect().toGenericString()));
    return lines.stream()
        .map(line -> line.replaceAll("\\b(dev\\.joist|java\\.lang|java\\.util)\\.", ""))
        .sorted()
        .toList();
  }

  private static void addSupertypes(String name, Class<?> type, List<String> lines) {
    Type parent = type.getGenericSuperclass();
    Stream.concat(Stream.ofNullable(parent), Stream.of(type.getGenericInterfaces()))
        .filter(supertype -> supertype != Object.class)
        .forEach(supertype -> lines.add(name + " is a " + supertype.getTypeName()));
    if (parent instanceof Class<?> above && above.getName().startsWith("dev.joist")) {
      addSupertypes(name, above, lines);
    }
  }

  private static <M extends JavaMember> Stream<M> promised(Set<M> members) {
    return members.stream()
        .filter(
            member ->
                !Collections.disjoint(
                    member.getModifiers(), Set.of(JavaModifier.PUBLIC, JavaModifier.PROTECTED)))
        .filter(member -> !member.getModifiers().contains(JavaModifier.SYNTHETIC))
        .filter(member -> !member.isAnnotatedWith(Internal.class));
  }
}
