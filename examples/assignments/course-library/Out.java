/** The course's library for output. */
public class Out {
    public static void line(String text) {
        System.out.println(text);
    }
}
