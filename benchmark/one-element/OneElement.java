import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;

/** The least that a Beam program can do: the floor for Joist's start-up. */
public final class OneElement {
  private OneElement() {}

  /** Ignores its arguments, so that the launcher's training runs work on it unchanged. */
  public static void main(String[] args) {
    Pipeline pipeline = Pipeline.create();
    pipeline.apply(Create.of("element")).apply(ParDo.of(new PassOn()));
    pipeline.run().waitUntilFinish();
    // The runner's idle threads are no part of the work.
    System.exit(0);
  }

  static final class PassOn extends DoFn<String, String> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(@Element String element, OutputReceiver<String> out) {
      out.output(element);
    }
  }
}
