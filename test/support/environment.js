import { TestEnvironment } from 'jest-environment-node';
import { register } from 'tsx/esm/api';

let loader;

/**
 * Jest loads every module afresh for each test file. One imported with `importLasting(url)` is loaded once for each of
 * jest's processes, and keeps its state from file to file.
 */
export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    this.global.importLasting = (url) => {
      loader ??= register({ namespace: 'lasting', tsconfig: false });
      return loader.import(String(url), import.meta.url);
    };
  }
}
