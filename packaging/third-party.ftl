Third-party libraries in Ringway
================================

Ringway's own code is under the Apache License 2.0, in LICENSE. The other jars in lib/ are
unchanged copies from Maven Central, which also has their sources under the same coordinates.
The licence and NOTICE files that each of them carries are in licenses/.

Where a library offers a choice of licences, Ringway takes Apache-2.0, or else EPL-2.0.
<#list dependencyMap as entry>
<#assign library = entry.getKey()>

${library.groupId}:${library.artifactId}:${library.version}
    Licence: ${entry.getValue()?join(" or ")}
<#list library.licenses as licence><#if licence.url??>
    Text:    ${licence.url}
</#if></#list>
<#if library.url??>
    Home:    ${library.url}
</#if>
</#list>
