/**
 * Calls synchronized methods while holding their monitor, which depends on eliminating the nested
 * locks.
 */
public class NestedLock {
    static long sink;

    static final class Account {
        private long balance;

        synchronized long balance() {
            return balance;
        }

        synchronized void deposit(long amount) {
            balance += amount;
        }
    }

    static long kernel(Account account, long amount) {
        synchronized (account) {
            if (account.balance() + amount >= 0) account.deposit(amount);
            return account.balance();
        }
    }

    public static void main(String[] args) {
        Account account = new Account();
        for (int r = 0; r < 20_000; r++) {
            sink += kernel(account, r % 100 - 60);
        }
    }
}
