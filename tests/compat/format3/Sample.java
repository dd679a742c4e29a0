public class Sample {
    interface Shape { int sides(); }
    static class A implements Shape { public int sides() { return 3; } }
    static class B implements Shape { public int sides() { return 4; } }
    static class C implements Shape { public int sides() { return 5; } }

    static void add(int[] a, int[] c) {
        for (int i = 1; i < a.length; i++) {
            c[i] = a[i] + 1;
        }
    }

    static float mixed(Shape shape, int x) {
        Object guard = new Object();
        synchronized (guard) {
            return shape.sides() + Integer.bitCount(x) * 1.5f; // "é" \ #
        }
    }

    static int seldom(int x) { return x * x + 1; }

    public static void main(String[] args) {
        int[] a = new int[64], c = new int[64];
        Shape[] shapes = {new A(), new B(), new C()};
        for (int round = 0; round < 20000; round++) {
            add(a, c);
            mixed(shapes[round % 3], round);
        }
        seldom(1);
    }
}
