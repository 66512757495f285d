const TEST_PATH =
	/(?:^|\/)(?:tests?|__tests__|__mocks__|specs?|e2e|testdata|fixtures|unittests?)\/|[._-](?:test|spec)s?\.\w+$|(?:^|\/)(?:test_[^/]*|tests?\.\w+|conftest\.py)$|[a-z\d.]Tests?(?:\.\w+$|\/)/;

/** Whether a file holds tests or their fixtures, going by a path with forward slashes. */
export const isTestPath = (path: string): boolean => TEST_PATH.test(path);
