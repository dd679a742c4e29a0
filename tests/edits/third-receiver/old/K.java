public class K {
    static long sink;

    interface Shape {
        int area();
    }

    static final class Square implements Shape {
        int side = 3;

        public int area() {
            return side * side;
        }
    }

    static final class Box implements Shape {
        int width = 2, height = 5;

        public int area() {
            return width * height;
        }
    }

    static int kernel(Shape[] shapes) {
        int total = 0;
        for (Shape shape : shapes) {
            total += shape.area();
        }
        return total;
    }

    public static void main(String[] args) {
        Shape[] shapes = new Shape[48];
        for (int i = 0; i < shapes.length; i++) {
            shapes[i] = i % 3 == 0 ? new Square() : new Box();
        }
        for (int round = 0; round < 30000; round++) {
            sink += kernel(shapes);
        }
    }
}
