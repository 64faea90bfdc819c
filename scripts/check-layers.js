// Fails if a source file imports from a higher layer of its own package: node scripts/check-layers.js [ROOT]
// layers.json lists each package's layers, lowest first. A layer is a folder in `src`, or "." for `src` itself.
// A single file can be listed as a layer too. A package without subfolders needs no entry.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import ts from "typescript";

const [root = "."] = process.argv.slice(2);
const layersByPackage = JSON.parse(readFileSync(`${root}/layers.json`, "utf8"));

function* problemsOf(name) {
  const src = `packages/${name}/src`;
  const layers = layersByPackage[name] ?? ["."];
  const layerOf = (file) => layers.find((layer) => layer === file) ?? posix.dirname(file);
  const files = readdirSync(`${root}/${src}`, { recursive: true }).map((file) => file.replaceAll("\\", "/"));
  for (const file of files.filter((path) => /(?<!\.test|\.fixture)\.ts$/.test(path))) {
    const own = layerOf(file);
    if (!layers.includes(own)) {
      yield `${src}/${file} is in no layer. Add "${own}" to "${name}" in layers.json.`;
      continue;
    }
    for (const { fileName } of ts.preProcessFile(readFileSync(`${root}/${src}/${file}`, "utf8")).importedFiles) {
      const other = fileName.startsWith(".") ? layerOf(posix.join(posix.dirname(file), fileName)) : own;
      if (layers.indexOf(other) > layers.indexOf(own)) {
        yield `${src}/${file} imports ${fileName}, but layer "${other}" is above layer "${own}" in layers.json.`;
      }
    }
  }
}

for (const { name } of readdirSync(`${root}/packages`, { withFileTypes: true }).filter((item) => item.isDirectory())) {
  for (const problem of problemsOf(name)) {
    console.error(problem);
    process.exitCode = 1;
  }
}
