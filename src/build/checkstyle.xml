<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">

<!-- Layout is the formatter's business. These rules are about what it cannot see. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="SuppressWarningsFilter"/>

  <module name="TreeWalker">
    <!-- Allows @SuppressWarnings("checkstyle:RuleName"). -->
    <module name="SuppressWarningsHolder"/>

    <!-- Imports -->
    <module name="AvoidStarImport"/>
    <module name="RedundantImport"/>
    <module name="IllegalImport">
      <!-- Relocated copies of libraries change without notice. -->
      <property name="illegalPkgs"
          value="sun, org.apache.beam.vendor, org.apache.beam.repackaged, org.apache.hadoop.shaded"/>
    </module>

    <!-- Names -->
    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ConstantName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="RecordComponentName"/>
    <module name="OuterTypeFilename"/>
    <module name="OneTopLevelClass"/>

    <!-- Likely mistakes -->
    <module name="CovariantEquals"/>
    <module name="EqualsHashCode"/>
    <module name="StringLiteralEquality"/>
    <module name="FallThrough"/>
    <module name="EmptyStatement"/>
    <module name="EmptyCatchBlock"/>
    <module name="NoFinalizer"/>

    <!-- Plain code -->
    <module name="NeedBraces"/>
    <module name="ModifierOrder"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="ArrayTypeStyle"/>
    <module name="UpperEll"/>
    <module name="MethodLength">
      <property name="max" value="120"/>
      <property name="countEmpty" value="false"/>
    </module>
  </module>
</module>
