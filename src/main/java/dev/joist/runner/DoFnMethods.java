package dev.joist.runner;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.jspecify.annotations.Nullable;

/**
 * Calls a {@code DoFn}'s methods by reflection. Beam would generate an invoker class for each
 * {@code DoFn}, which slows start-up.
 */
final class DoFnMethods {
  private final @Nullable Method setup;
  private final @Nullable Method startBundle;
  private final @Nullable Method processElement;
  private final @Nullable Method finishBundle;
  private final @Nullable Method teardown;

  /** Refuses a function whose methods take other parameters than their contexts. */
  DoFnMethods(DoFn<?, ?> function) {
    DoFnSignature signature = DoFnSignatures.signatureForDoFn(function);
    setup = method(signature.setup());
    startBundle = method(signature.startBundle());
    processElement = method(signature.processElement(), DoFn.ProcessContext.class);
    finishBundle = method(signature.finishBundle(), DoFn.FinishBundleContext.class);
    teardown = method(signature.teardown());
  }

  private static @Nullable Method method(
      DoFnSignature.@Nullable DoFnMethod declared, Class<?>... parameters) {
    if (declared == null) {
      return null;
    }
    Method method = declared.targetMethod();
    if (!Arrays.equals(method.getParameterTypes(), parameters)) {
      throw Translator.unsupported("the parameters of " + method);
    }
    method.setAccessible(true);
    return method;
  }

  void start(DoFn<?, ?> function) throws Exception {
    call(setup, function);
    call(startBundle, function);
  }

  void process(DoFn<?, ?> function, DoFn<?, ?>.ProcessContext context) throws Exception {
    call(processElement, function, context);
  }

  void finish(DoFn<?, ?> function, DoFn<?, ?>.FinishBundleContext context) throws Exception {
    call(finishBundle, function, context);
  }

  void tearDown(DoFn<?, ?> function) throws Exception {
    call(teardown, function);
  }

  private static void call(@Nullable Method method, DoFn<?, ?> function, Object... arguments)
      throws Exception {
    try {
      if (method != null) {
        method.invoke(function, arguments);
      }
    } catch (InvocationTargetException wrapper) {
      if (wrapper.getCause() instanceof Error error) {
        throw error;
      }
      throw wrapper.getCause() instanceof Exception thrown ? thrown : wrapper;
    }
  }
}
